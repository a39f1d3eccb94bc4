package org.gleba.repl.shell;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.gleba.repl.session.Language;
import org.gleba.repl.session.Session;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;

/** For a dumb terminal, and for output that goes elsewhere: the terminal's own driver does the editing. */
final class PlainPrompter implements Prompter {
    private static final String INTERRUPT = "INT";

    private final BufferedReader in;
    private final Output output;
    private final Session session;
    private final StringBuilder typed = new StringBuilder();
    private final Object earlierHandler;

    /** Null while code runs. */
    private @Nullable Language reading;

    PlainPrompter(InputStream in, Output output, Session session) {
        this.in = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
        this.output = output;
        this.session = session;
        earlierHandler = Signals.register(INTERRUPT, this::interrupt);
    }

    private synchronized void interrupt() {
        if (reading == null) {
            session.interrupt();
        } else {
            typed.setLength(0);
            output.prompt("\n" + Prompter.prompt(reading));
        }
    }

    @Override
    public @Nullable String read(Language language) {
        String input = null;
        while (input == null) {
            ask(language);
            String line = readLine();
            if (line == null) {
                output.prompt("\n");
                return rest();
            }
            input = add(language, line);
        }
        return input;
    }

    private synchronized void ask(Language language) {
        reading = language;
        output.prompt(typed.isEmpty() ? Prompter.prompt(language) : Prompter.continuation(language));
    }

    /** Gives the input if this line finishes it. */
    private synchronized @Nullable String add(Language language, String line) {
        boolean unfinished =
                Commands.isUnfinished(session, language, typed.append(line).toString());
        if (unfinished) {
            typed.append('\n');
        }
        return unfinished ? null : Objects.requireNonNullElse(rest(), "");
    }

    private synchronized @Nullable String rest() {
        String input = typed.toString();
        typed.setLength(0);
        reading = null;
        return input.isEmpty() ? null : input;
    }

    private @Nullable String readLine() {
        try {
            return in.readLine();
        } catch (IOException _) {
            // The terminal has hung up.
            return null;
        }
    }

    @Override
    public int columns() {
        return 80;
    }

    @Override
    public int rows() {
        return 24;
    }

    @Override
    public void close() {
        Signals.unregister(INTERRUPT, earlierHandler);
    }
}
