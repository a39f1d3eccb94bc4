package org.gleba.repl.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.gleba.repl.session.Completeness;
import org.gleba.repl.session.Completion;
import org.gleba.repl.session.Completions;
import org.gleba.repl.session.Language;
import org.gleba.repl.session.Paths;
import org.gleba.repl.session.Session;
import org.jspecify.annotations.Nullable;

/** Tells commands from code in an input that is still being typed. */
final class Commands {
    private Commands() {}

    /** The length of the colon and word that the input starts with; 0 for code. */
    static int nameLength(String input) {
        int length = 0;
        while (input.startsWith(":") && length < input.length() && !Character.isWhitespace(input.charAt(length))) {
            length++;
        }
        return length;
    }

    private static @Nullable Language languageOf(String input, Language current) {
        int length = nameLength(input);
        Command command = Command.named(input.substring(0, length));
        return length == 0 ? current : command == null ? null : command.codeLanguage(current);
    }

    static boolean isUnfinished(Session session, Language current, String input) {
        Language language = languageOf(input, current);
        return language != null
                && !input.startsWith(Command.HELP.word())
                && session.completeness(language, input.substring(nameLength(input))) == Completeness.INCOMPLETE;
    }

    static Completions complete(Session session, Language current, String input, int cursor) {
        int length = nameLength(input);
        if (length > 0 && cursor <= length) {
            List<Completion> items = new ArrayList<>();
            for (Command command : Command.values()) {
                if (command.word().startsWith(input.substring(0, cursor))) {
                    items.add(new Completion(command.word(), "command", command.summary));
                }
            }
            return new Completions(0, cursor, items);
        }
        Command command = Command.named(input.substring(0, length));
        if (command == Command.LOAD || command == Command.SAVE) {
            String path = input.substring(length, cursor).stripLeading();
            return new Completions(cursor - path.length(), cursor, Paths.complete(path));
        }
        Language language = Objects.requireNonNullElse(languageOf(input, current), Language.GLEBA);
        return session.complete(language, " ".repeat(length) + input.substring(length), cursor);
    }
}
