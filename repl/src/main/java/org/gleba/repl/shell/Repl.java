package org.gleba.repl.shell;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.function.Supplier;
import org.gleba.repl.screen.Drawing;
import org.gleba.repl.screen.Graphics;
import org.gleba.repl.session.Session;
import org.gleba.stdlib.display.Displays;
import org.gleba.stdlib.display.Screen;
import org.graalvm.polyglot.Context;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;

/** {@code gleba} on a terminal. */
public final class Repl {
    private final Supplier<Context.Builder> contexts;
    private final InputStream in;
    private final Output output;
    private final Map<String, String> environment;

    public Repl(
            Supplier<Context.Builder> contexts,
            InputStream in,
            OutputStream out,
            OutputStream err,
            Map<String, String> environment) {
        this.contexts = contexts;
        this.in = in;
        this.output = new Output(out, err);
        this.environment = environment;
    }

    /** Runs until the person leaves, and gives the exit status. */
    public int run(String version) {
        try (Session session = newSession()) {
            String type = environment.getOrDefault("TERM", "");
            boolean dumb = type.isEmpty() || type.startsWith("dumb");
            return converse(session, dumb ? null : TerminalPrompter.systemTerminal(), version);
        }
    }

    /** Has {@code in} typed on a terminal of its own, so that the JDK can record which classes the REPL needs. */
    public void rehearse() throws IOException {
        try (Session session = newSession()) {
            Terminal terminal = TerminalPrompter.builder()
                    .system(false)
                    .type("xterm-256color")
                    .size(Size.of(80, 24))
                    .streams(in, OutputStream.nullOutputStream())
                    .build();
            converse(session, terminal, "");
        }
    }

    private Session newSession() {
        return new Session(() -> contexts.get().out(output.out()).err(output.err()));
    }

    private int converse(Session session, @Nullable Terminal terminal, String version) {
        Palette palette = new Palette(
                terminal != null && environment.getOrDefault("NO_COLOR", "").isEmpty());
        try (Prompter prompter = terminal == null
                ? new PlainPrompter(in, output, session)
                : new TerminalPrompter(
                        terminal,
                        session,
                        palette,
                        new HistoryFile(HistoryFile.location(environment), output::error))) {
            Graphics graphics = Graphics.of(environment, terminal != null);
            Screen screen = display -> output.lines(Drawing.of(display, graphics, prompter.columns(), prompter.rows()));
            session.onStart(context -> Displays.attach(context, screen));
            session.prepareCompletion();
            output.line(palette.faint("Gleba " + version + ". :help lists the commands, and Ctrl-D leaves."));
            return new Conversation(session, output, palette, screen).hold(prompter);
        }
    }
}
