package org.gleba.repl.shell;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.gleba.repl.session.Language;
import org.jspecify.annotations.Nullable;

/**
 * The inputs of earlier sessions. After the header, each starts on a line of its own with its language and a tab, and
 * each further line of it starts with a tab. The file is only ever appended to, so sessions can share it.
 */
final class HistoryFile {
    private static final String HEADER = "# gleba history 1\n";

    /** Only this much of the file's end is read. */
    private static final int MOST_BYTES = 1 << 20;

    private final Consumer<String> warn;
    private final Map<String, List<String>> inputs = new HashMap<>();
    private @Nullable Path file;
    private String latest = "";

    /** With no file, or one that cannot be used, the history lasts as long as the session. */
    HistoryFile(@Nullable Path file, Consumer<String> warn) {
        this.file = file;
        this.warn = warn;
        if (file != null && Files.isRegularFile(file)) {
            try (SeekableByteChannel channel = Files.newByteChannel(file)) {
                read(channel);
            } catch (IOException _) {
                giveUp("it cannot be read");
            }
        }
    }

    static @Nullable Path location(Map<String, String> environment) {
        String named = environment.getOrDefault("GLEBA_HISTORY", "");
        String state = environment.getOrDefault("XDG_STATE_HOME", "");
        String home = environment.getOrDefault("HOME", "");
        if (!named.isEmpty()) {
            return Path.of(named);
        } else if (!state.isEmpty()) {
            return Path.of(state, "gleba", "history");
        }
        return home.isEmpty() ? null : Path.of(home, ".local", "state", "gleba", "history");
    }

    private void read(SeekableByteChannel channel) throws IOException {
        InputStream in = Channels.newInputStream(channel);
        String header = new String(in.readNBytes(HEADER.length()), StandardCharsets.UTF_8);
        if (!header.isEmpty() && !header.equals(HEADER)) {
            giveUp("it is not a history that this version knows");
            return;
        }
        channel.position(Math.max(channel.position(), channel.size() - MOST_BYTES));
        String text = new String(in.readNBytes(MOST_BYTES), StandardCharsets.UTF_8);
        int start = 0;
        for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
            if (!text.startsWith("\t", end + 1)) {
                add(text.substring(start, end));
                start = end + 1;
            }
        }
    }

    private void add(String entry) {
        int tab = entry.indexOf('\t');
        if (tab > 0) {
            inputs.computeIfAbsent(entry.substring(0, tab), _ -> new ArrayList<>())
                    .add(entry.substring(tab + 1).replace("\n\t", "\n"));
        }
    }

    /** As they were when the session began, the oldest first. */
    List<String> inputs(Language language) {
        return inputs.getOrDefault(language.id(), List.of());
    }

    void append(Language language, String input) {
        String entry = language.id() + "\t" + input.replace("\n", "\n\t") + "\n";
        if (file == null || input.isBlank() || entry.equals(latest)) {
            return;
        }
        latest = entry;
        try {
            create(file);
            String text = Files.size(file) == 0 ? HEADER + entry : entry;
            Files.write(file, text.getBytes(StandardCharsets.UTF_8), StandardOpenOption.APPEND);
        } catch (IOException _) {
            giveUp("it cannot be written");
        }
    }

    /** What people type may be private. */
    private static void create(Path file) throws IOException {
        Files.createDirectories(Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file));
        try {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        } catch (FileAlreadyExistsException _) {
            // It is appended to.
        }
    }

    private void giveUp(String reason) {
        warn.accept("gleba: warning: the history is not kept in " + file + ", since " + reason);
        file = null;
    }
}
