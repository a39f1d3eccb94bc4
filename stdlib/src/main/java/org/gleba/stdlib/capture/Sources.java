package org.gleba.stdlib.capture;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.runtime.ScriptFiles;
import org.gleba.language.values.Printer;
import org.gleba.stdlib.io.Input;
import org.gleba.stdlib.io.Output;

/** The code in a capture, as the files that {@code --extract} writes. */
final class Sources {
    private final Archive archive;

    /** Each file's entry. */
    private final SequencedMap<String, String> files = new LinkedHashMap<>();

    Sources(Archive archive) {
        this.archive = archive;
        for (Fields launch : archive.manifest().objects("launches")) {
            if (launch.has("source")) {
                add(launch.text("source"), launch.text("source"));
            }
        }
        List<Fields> modules = archive.manifest().objects("modules");
        for (int number = 0; number < modules.size(); number++) {
            Fields own = modules.get(number).object("files");
            for (String name : own.names()) {
                add(folderOf(number) + name, own.text(name));
            }
        }
    }

    static String folderOf(int module) {
        return "modules/" + module + "/";
    }

    private void add(String name, String entry) {
        if (!Layout.isPlainName(name)) {
            throw new Damage("the name " + Printer.brief(name) + " may leave the folder");
        }
        files.put(name, entry);
    }

    /** The names that start with the prefix. */
    List<String> names(String prefix) {
        return files.keySet().stream().filter(name -> name.startsWith(prefix)).toList();
    }

    byte[] read(String name) throws IOException {
        String entry = files.get(name);
        if (entry == null) {
            throw new Damage("it has no file " + Printer.brief(name));
        }
        return archive.read(entry, Layout.MOST_SOURCE_BYTES);
    }

    /** Writes nothing if that would overwrite other contents, which may be someone's edits. Gives the paths. */
    List<Path> extract(Path folder) throws IOException {
        List<Path> paths = new ArrayList<>();
        for (String name : files.keySet()) {
            Path path = folder.resolve(name);
            if (Files.exists(path, LinkOption.NOFOLLOW_LINKS) && !Arrays.equals(readFile(path), read(name))) {
                throw new GlebaError(
                        ErrorKind.IO, path + " is there already, with other contents", "extract into another folder");
            }
            paths.add(path);
        }
        for (String name : files.keySet()) {
            write(folder.resolve(name), read(name));
        }
        return paths;
    }

    static void write(Path path, byte[] contents) {
        ScriptFiles.access(path.toString(), "write", file -> {
            Objects.requireNonNull(file.getAbsoluteFile().getParent()).createDirectories();
            Output.replace(file, output -> output.write(contents));
            return file;
        });
    }

    static byte[] readFile(Path path) {
        return ScriptFiles.access(path.toString(), "read", file -> {
            try (Input input = new Input(file)) {
                byte[] contents = input.readNBytes(Layout.MOST_SOURCE_BYTES + 1);
                if (contents.length > Layout.MOST_SOURCE_BYTES) {
                    throw new IOException("it is too large for a kernel's source");
                }
                return contents;
            }
        });
    }
}
