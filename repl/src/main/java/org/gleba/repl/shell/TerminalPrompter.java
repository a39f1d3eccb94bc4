package org.gleba.repl.shell;

import java.io.IOError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.gleba.repl.screen.Graphics;
import org.gleba.repl.session.Language;
import org.gleba.repl.session.Session;
import org.jline.reader.EndOfFileException;
import org.jline.reader.History;
import org.jline.reader.LineReader;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** For a terminal that can move its cursor: JLine, with a history for each language. */
final class TerminalPrompter implements Prompter {
    private static final String ASK_ATTRIBUTES = "\033[c";
    private static final long PATIENCE_MILLIS = 300;

    private final Terminal terminal;
    private final Palette palette;
    private final HistoryFile historyFile;
    private final Editor editor;
    private final Map<Language, History> histories = new HashMap<>();

    /** What the terminal has said that it can do; it is asked at the first picture. */
    private @Nullable String attributes;

    TerminalPrompter(Terminal terminal, Session session, Palette palette, HistoryFile historyFile) {
        this.terminal = terminal;
        this.palette = palette;
        this.historyFile = historyFile;
        // A pseudo-terminal that nobody has given a size has no room for even the prompt.
        if (terminal.getSize().getColumns() <= 0 || terminal.getSize().getRows() <= 0) {
            terminal.setSize(Size.of(80, 24));
        }
        editor = new Editor(terminal, session, palette);
        terminal.handle(Terminal.Signal.INT, _ -> session.interrupt());
    }

    /** Asks the terminal nothing, as one that does not answer would hold up the prompt. */
    static TerminalBuilder builder() {
        return TerminalBuilder.builder()
                .name("gleba")
                .provider("ffm")
                .encoding(StandardCharsets.UTF_8)
                .stdinEncoding(StandardCharsets.UTF_8)
                .stdoutEncoding(StandardCharsets.UTF_8)
                .graphemeCluster(false)
                .dumb(false);
    }

    /** Null unless both standard input and standard output are a terminal. */
    static @Nullable Terminal systemTerminal() {
        try {
            return builder()
                    .system(true)
                    .systemOutput(TerminalBuilder.SystemOutput.SysOut)
                    .signalHandler(Terminal.SignalHandler.SIG_DFL)
                    .build();
        } catch (IOException | IllegalStateException _) {
            return null;
        }
    }

    @Override
    public @Nullable String read(Language language) {
        editor.setLanguage(language);
        editor.setHistory(histories.computeIfAbsent(language, this::history));
        editor.setVariable(LineReader.SECONDARY_PROMPT_PATTERN, palette.faint(Prompter.continuation(language)));
        try {
            String input = editor.readLine(palette.prompt(language));
            historyFile.append(language, input);
            return input;
        } catch (UserInterruptException _) {
            return "";
        } catch (EndOfFileException | IOError _) {
            return null;
        }
    }

    private History history(Language language) {
        History history = new DefaultHistory(editor);
        for (String input : historyFile.inputs(language)) {
            history.add(Instant.EPOCH, input);
        }
        return history;
    }

    @Override
    public int columns() {
        return terminal.getSize().getColumns();
    }

    @Override
    public int rows() {
        return terminal.getSize().getRows();
    }

    @Override
    public synchronized Graphics refine(Graphics known) {
        if (known == Graphics.BLOCKS && attributes == null && !isMultiplexed()) {
            attributes = askAttributes();
        }
        return attributes == null ? known : known.refined(attributes);
    }

    /** A multiplexer claims Sixel whether or not the terminal around it can draw that. */
    private boolean isMultiplexed() {
        return terminal.getType().startsWith("tmux") || terminal.getType().startsWith("screen");
    }

    /** Null if keys have been typed ahead, which reading an answer would swallow. */
    private @Nullable String askAttributes() {
        Attributes modes = terminal.enterRawMode();
        try {
            if (terminal.reader().peek(1) >= 0) {
                return null;
            }
            terminal.writer().print(ASK_ATTRIBUTES);
            terminal.flush();
            StringBuilder answer = new StringBuilder();
            int next = terminal.reader().peek(PATIENCE_MILLIS) == '\033' ? 0 : -1;
            while (next >= 0 && next != 'c') {
                next = terminal.reader().read(PATIENCE_MILLIS);
                answer.append((char) next);
            }
            return answer.toString();
        } catch (IOException _) {
            return null;
        } finally {
            terminal.setAttributes(modes);
        }
    }

    @Override
    public void close() {
        try {
            terminal.close();
        } catch (IOException | IOError _) {
            // A terminal that has hung up has no modes to restore.
        }
    }
}
