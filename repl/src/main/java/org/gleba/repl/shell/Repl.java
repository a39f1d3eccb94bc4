package org.gleba.repl.shell;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.Supplier;
import org.gleba.repl.screen.Drawing;
import org.gleba.repl.screen.Graphics;
import org.gleba.repl.session.Session;
import org.gleba.stdlib.display.Displays;
import org.gleba.stdlib.display.PictureDisplay;
import org.gleba.stdlib.display.Screen;
import org.graalvm.polyglot.Context;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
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
        String type = environment.getOrDefault("TERM", "");
        boolean dumb = type.isEmpty() || type.startsWith("dumb");
        return converse(dumb ? null : TerminalPrompter.systemTerminal(), version);
    }

    /** Has {@code in} typed on a terminal of its own, so that the JDK can record which classes the REPL needs. */
    public void rehearse() throws IOException {
        String type = "xterm-256color";
        OutputStream nowhere = OutputStream.nullOutputStream();
        // A real pseudo-terminal loads the native calls, but hangs up before its keys have been read.
        TerminalPrompter.builder()
                .system(false)
                .type(type)
                .streams(InputStream.nullInputStream(), nowhere)
                .build()
                .close();
        Terminal terminal = new DumbTerminal("gleba", type, in, nowhere, StandardCharsets.UTF_8);
        terminal.setSize(Size.of(80, 24));
        converse(terminal, "");
    }

    /** The session starts only now, so that it does not compete with the terminal for the way to the prompt. */
    private int converse(@Nullable Terminal terminal, String version) {
        Palette palette = new Palette(
                terminal != null && environment.getOrDefault("NO_COLOR", "").isEmpty());
        try (Session session =
                        new Session(() -> contexts.get().out(output.out()).err(output.err()));
                Prompter prompter = terminal == null
                        ? new PlainPrompter(in, output, session)
                        : new TerminalPrompter(
                                terminal,
                                session,
                                palette,
                                new HistoryFile(HistoryFile.location(environment), output::error))) {
            Graphics graphics = Graphics.of(environment, terminal != null);
            Screen screen = display -> {
                Graphics best = display instanceof PictureDisplay ? prompter.refine(graphics) : graphics;
                output.lines(Drawing.of(display, best, prompter.columns(), prompter.rows()));
            };
            session.onStart(context -> Displays.attach(context, screen));
            session.prepareCompletion();
            output.line(palette.faint("Gleba " + version + ". :help lists the commands, and Ctrl-D leaves."));
            return new Conversation(session, output, palette, screen).hold(prompter);
        }
    }
}
