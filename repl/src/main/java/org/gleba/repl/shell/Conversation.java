package org.gleba.repl.shell;

import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import org.gleba.language.profile.Profiling;
import org.gleba.language.profile.Tally;
import org.gleba.language.values.NearNames;
import org.gleba.repl.magic.Magics;
import org.gleba.repl.session.Failure;
import org.gleba.repl.session.Inspection;
import org.gleba.repl.session.Language;
import org.gleba.repl.session.Outcome;
import org.gleba.repl.session.Profiles;
import org.gleba.repl.session.Session;
import org.gleba.repl.session.SessionException;
import org.gleba.stdlib.display.Displays;
import org.gleba.stdlib.display.Screen;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Reads, evaluates and prints. */
final class Conversation {
    private static final Set<String> FAREWELLS = Set.of("exit", "quit", "exit()", "quit()");

    private final Session session;
    private final Output output;
    private final Palette palette;
    private final Screen screen;
    private final DeviceCommands devices;
    private final Journal journal = new Journal();
    private Language language = Language.GLEBA;
    private int inputs;

    /** Null until the person leaves. */
    private @Nullable Integer status;

    Conversation(Session session, Output output, Palette palette, Screen screen) {
        this.session = session;
        this.output = output;
        this.palette = palette;
        this.screen = screen;
        devices = new DeviceCommands(session);
    }

    /** Gives the exit status. */
    int hold(Prompter prompter) {
        while (status == null) {
            output.finishLine();
            String input = prompter.read(language);
            if (input == null) {
                return 0;
            }
            try {
                answer(input);
            } catch (SessionException failed) {
                report(failed.failure());
                if (FAREWELLS.contains(input.strip()) && status == null) {
                    output.error("Ctrl-D or :quit leaves.");
                }
            }
        }
        return status;
    }

    private void answer(String input) {
        String text = input.strip();
        int length = Commands.nameLength(text);
        if (length > 0) {
            obey(text.substring(0, length), text.substring(length).strip());
        } else if (!text.isEmpty()) {
            run(language, input);
        }
    }

    private void obey(String word, String operand) {
        Command command = Command.named(word);
        if (command == null) {
            String near = NearNames.hint(
                    word, Arrays.stream(Command.values()).map(Command::word).toList());
            throw refusal("there is no command " + word, near != null ? near : ":help lists the commands");
        }
        boolean optional = command.operands.startsWith("[");
        if (!optional && operand.isEmpty() != command.operands.isEmpty()) {
            throw misuse(command);
        }
        switch (command) {
            case HELP -> output.line(operand.isEmpty() ? Command.help() : help(operand));
            case LOAD -> load(operand);
            case SAVE -> output.line(journal.save(operand));
            case TIME -> output.line(palette.faint("time: " + written(run(language, operand))));
            case PROFILE -> profile(operand);
            case MEM -> output.line(devices.memory());
            case DEVICE -> output.line(devices.device(operand));
            case EMIT -> emit(operand.split("\\s+", -1));
            case RESET -> {
                session.reset();
                journal.clear();
            }
            case PYTHON -> speak(Language.PYTHON, operand);
            case JS -> speak(Language.JS, operand);
            case GLEBA -> speak(Language.GLEBA, operand);
            case QUIT -> status = 0;
        }
    }

    private String help(String name) {
        Inspection found = session.inspect(language, name, name.length());
        if (found == null) {
            throw refusal("nothing is known about " + name, "Tab lists the names");
        }
        return found.help();
    }

    private void emit(String[] words) {
        if (words.length > 2) {
            throw misuse(Command.EMIT);
        }
        output.line(devices.emit(words[0], words.length > 1 ? words[1] : "cuda"));
    }

    /** The table comes also when the code fails. */
    private void profile(String code) {
        Tally tally = new Tally();
        Profiling profiling = session.call(context -> Profiles.start(context, tally));
        try {
            run(language, code);
        } finally {
            // An evaluation has waited for its work, unless it was stopped.
            output.line(session.call(_ -> {
                profiling.abandon();
                return tally.table().text();
            }));
        }
    }

    private void load(String name) {
        for (String cell : Journal.read(name)) {
            succeeding(Magics.run(session, name, cell, Journal.path(name).toFile()));
            journal.addCell(cell);
        }
    }

    private void speak(Language other, String code) {
        if (code.isEmpty()) {
            // It starts now, so that its absence is told now.
            succeeding(session.evaluate(other, "<start>", ""));
            language = other;
        } else {
            run(other, code);
        }
    }

    /** Prints the result, and gives the time that the code took. */
    private Duration run(Language spoken, String code) {
        Outcome outcome = succeeding(session.evaluate(spoken, "<input " + ++inputs + ">", code));
        journal.add(spoken, code);
        Value value = outcome.value();
        if (value != null && (spoken == Language.GLEBA || session.isGlebas(value))) {
            screen.show(session.call(context -> Displays.of(context, value)));
        } else if (value != null) {
            output.line(session.describe(value));
        }
        return outcome.time();
    }

    private static Outcome succeeding(Outcome outcome) {
        if (outcome.failure() != null) {
            throw new SessionException(outcome.failure());
        }
        return outcome;
    }

    private void report(Failure failure) {
        if (failure.kind().equals(Failure.EXIT)) {
            status = failure.exitStatus();
            return;
        }
        if (failure.interrupted()) {
            output.assumeMidLine();
        }
        output.error(palette.report(failure.report()));
    }

    private static String written(Duration time) {
        double milliseconds = time.toNanos() / 1e6;
        return milliseconds < 1000
                ? String.format(Locale.ROOT, "%.2f ms", milliseconds)
                : String.format(Locale.ROOT, "%.2f s", milliseconds / 1000);
    }

    private static SessionException misuse(Command command) {
        return refusal("that is not how " + command.word() + " is used", "write " + command.usage());
    }

    private static SessionException refusal(String sentence, String hint) {
        return new SessionException(Failure.plain("value", sentence, hint));
    }
}
