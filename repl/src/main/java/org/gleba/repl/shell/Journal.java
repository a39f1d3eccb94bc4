package org.gleba.repl.shell;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.repl.magic.Cell;
import org.gleba.repl.notebook.BadNotebook;
import org.gleba.repl.notebook.Notebook;
import org.gleba.repl.session.Failure;
import org.gleba.repl.session.Language;
import org.gleba.repl.session.SessionException;

/** The inputs that have succeeded, and the files of {@code :save} and {@code :load}. Each input is a cell in them. */
final class Journal {
    private static final int MOST_MEBIBYTES = 64;

    private final List<String> cells = new ArrayList<>();

    /** What this session wrote to each file, which it may replace for as long as nobody has changed it. */
    private final Map<Path, String> saved = new HashMap<>();

    void add(Language language, String code) {
        addCell(language == Language.GLEBA ? code : Cell.MARK + language.id() + "\n" + code);
    }

    /** Another language's code is commented out, so that the file is still Gleba. */
    void addCell(String cell) {
        String text = cell.strip();
        cells.add("# %%\n" + (Cell.of(text).hasMagic() ? "# " + text.replace("\n", "\n# ") : text) + "\n");
    }

    void clear() {
        cells.clear();
    }

    /** Gives what to tell the user. */
    String save(String name) {
        Path file = path(name);
        String text = String.join("\n", cells);
        try {
            if (saved.containsKey(file)
                    && Files.isRegularFile(file)
                    && text(file).equals(saved.get(file))) {
                Files.writeString(file, text);
            } else {
                Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
            }
        } catch (IOException failure) {
            throw refusal("write", name, reason(failure));
        }
        saved.put(file, text);
        return "saved " + cells.size() + (cells.size() == 1 ? " input" : " inputs") + " to " + name;
    }

    /** The cells of code, each after enough blank lines to keep its place. A plain script is one cell. */
    static List<String> read(String name) {
        try {
            return Notebook.parse(name, text(path(name))).code();
        } catch (IOException | BadNotebook failure) {
            throw refusal("read", name, reason(failure));
        }
    }

    private static String text(Path file) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new IOException("it is not a plain file");
        } else if (Files.size(file) > MOST_MEBIBYTES << 20) {
            throw new IOException("a script may have at most " + MOST_MEBIBYTES + " MiB");
        }
        return Files.readString(file);
    }

    static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException _) {
            throw refusal("use", name, "it is not a file name");
        }
    }

    private static String reason(Exception failure) {
        return switch (failure) {
            case FileAlreadyExistsException _ -> "it is there already; choose another name";
            case NoSuchFileException _ -> "there is no such file or folder";
            case AccessDeniedException _ -> "permission is denied";
            case CharacterCodingException _ -> "the text is not valid UTF-8";
            default -> String.valueOf(failure.getMessage());
        };
    }

    private static SessionException refusal(String verb, String name, String reason) {
        return new SessionException(Failure.plain("io", "cannot " + verb + " '" + name + "': " + reason, null));
    }
}
