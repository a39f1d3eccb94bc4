package org.gleba.language.graphics;

import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Printer;

/** Reads the names of an enum's constants, which scripts write in lower case. */
final class Choices {
    private Choices() {}

    static <E extends Enum<E>> E read(Arguments arguments, int position, Class<E> type, E otherwise) {
        return arguments.has(position) ? read(arguments, position, type) : otherwise;
    }

    static <E extends Enum<E>> E read(Arguments arguments, int position, Class<E> type) {
        return named(arguments.string(position), type, complaint -> arguments.wrongValue(position, complaint));
    }

    /** {@code refusal} is given what is wrong, which reads like "must be one of ...". */
    static <E extends Enum<E>> E named(Object name, Class<E> type, Function<String, GlebaError> refusal) {
        E[] choices = type.getEnumConstants();
        for (E choice : choices) {
            if (spelling(choice).equals(name)) {
                return choice;
            }
        }
        StringJoiner all = new StringJoiner("\", \"", "\"", "\"");
        for (E choice : choices) {
            all.add(spelling(choice));
        }
        throw refusal.apply("must be one of " + all + ", not " + Printer.brief(name));
    }

    private static String spelling(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }
}
