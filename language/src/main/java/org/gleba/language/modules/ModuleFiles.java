package org.gleba.language.modules;

import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.source.SourceSection;
import java.io.IOException;
import java.nio.file.Path;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.runtime.ScriptFiles;
import org.jspecify.annotations.Nullable;

/** Finds a module's files: in the working folder, or else beside the script that asks. */
final class ModuleFiles {
    private ModuleFiles() {}

    /** The working folder for a script that has no file, and null where no file may be read. */
    static @Nullable Path scriptFolder() {
        if (!GlebaContext.current().env().isFileIOAllowed()) {
            return null;
        }
        String script = Truffle.getRuntime().iterateFrames(frame -> {
            SourceSection section =
                    ((RootCallTarget) frame.getCallTarget()).getRootNode().getSourceSection();
            return section == null ? null : section.getSource().getPath();
        });
        Path folder = script == null ? null : Path.of(script).toAbsolutePath().getParent();
        return folder == null ? Path.of("").toAbsolutePath() : folder;
    }

    static String locate(String path, @Nullable Path scriptFolder) {
        if (path.contains("\n")) {
            throw new GlebaError(ErrorKind.VALUE, "a module's path has one line", "code goes in source:, with lang:");
        }
        if (exists(path) || scriptFolder == null) {
            return path;
        }
        String beside = shown(scriptFolder.resolve(path));
        return exists(beside) ? beside : path;
    }

    static Path includeFolder(String path, @Nullable Path scriptFolder) {
        String found = locate(path, scriptFolder);
        return ScriptFiles.access(found, "include from", file -> {
            if (!file.isDirectory()) {
                throw new IOException("there is no such folder");
            }
            return Path.of(found).toAbsolutePath().normalize();
        });
    }

    private static boolean exists(String path) {
        return ScriptFiles.access(path, "read", file -> file.exists());
    }

    /** Relative to the working folder, if it lies within that. */
    static String shown(Path file) {
        Path here = Path.of("").toAbsolutePath();
        Path plain = file.toAbsolutePath().normalize();
        return (plain.startsWith(here) && !plain.equals(here) ? here.relativize(plain) : plain).toString();
    }
}
