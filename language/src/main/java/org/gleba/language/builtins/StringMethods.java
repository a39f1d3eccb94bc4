package org.gleba.language.builtins;

import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Limits;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Strings;
import org.jspecify.annotations.Nullable;

/** The methods of strings. Positions count code points. */
final class StringMethods {
    static final List<String> NAMES =
            List.of(("upper lower capitalize title strip lstrip rstrip split splitlines join replace "
                            + "startswith endswith removeprefix removesuffix partition find rfind index count ljust rjust center zfill "
                            + "isdigit isalpha isalnum isspace isupper islower")
                    .split(" "));

    private StringMethods() {}

    static @Nullable Builtin make(String name) {
        return switch (name) {
            case "upper" -> new Builtin(name, "", "The string in upper case.", a -> text(a).toUpperCase(Locale.ROOT));
            case "lower" -> new Builtin(name, "", "The string in lower case.", a -> text(a).toLowerCase(Locale.ROOT));
            case "capitalize" ->
                new Builtin(
                        name,
                        "",
                        "The first character in upper case, and the rest in lower.",
                        a -> capitalize(text(a), false));
            case "title" -> new Builtin(name, "", "Each word capitalized.", a -> capitalize(text(a), true));
            case "strip" ->
                new Builtin(
                        name,
                        "characters = nil",
                        "Without spaces, or these characters, at either end.",
                        a -> strip(a, true, true));
            case "lstrip" ->
                new Builtin(
                        name,
                        "characters = nil",
                        "Without spaces, or these characters, at the start.",
                        a -> strip(a, true, false));
            case "rstrip" ->
                new Builtin(
                        name,
                        "characters = nil",
                        "Without spaces, or these characters, at the end.",
                        a -> strip(a, false, true));
            case "split" ->
                new Builtin(
                        name,
                        "sep = nil, maxsplit = -1",
                        "The parts between separators, or between runs of spaces.",
                        StringSearch::split);
            case "splitlines" ->
                new Builtin(
                        name,
                        "",
                        "The lines, without their ends.",
                        a -> ListValue.copyOf(text(a).lines().toList()));
            case "join" ->
                new Builtin(
                        name,
                        "items",
                        "The items as print shows them, with this string between.",
                        a -> ItemMethods.join(a.iterator(0), text(a)));
            case "replace" ->
                new Builtin(
                        name,
                        "old, new, count = -1",
                        "With each old, or the first so many, replaced by new.",
                        StringSearch::replace);
            case "startswith" ->
                new Builtin(
                        name, "prefix", "Whether the string starts with this.", a -> text(a).startsWith(a.string(0)));
            case "endswith" ->
                new Builtin(name, "suffix", "Whether the string ends with this.", a -> text(a).endsWith(a.string(0)));
            case "removeprefix" ->
                new Builtin(
                        name,
                        "prefix",
                        "Without this at the start.",
                        a -> text(a).substring(
                                        text(a).startsWith(a.string(0))
                                                ? a.string(0).length()
                                                : 0));
            case "removesuffix" ->
                new Builtin(
                        name,
                        "suffix",
                        "Without this at the end.",
                        a -> text(a).substring(
                                        0,
                                        text(a).length()
                                                - (text(a).endsWith(a.string(0))
                                                        ? a.string(0).length()
                                                        : 0)));
            default -> searching(name);
        };
    }

    private static @Nullable Builtin searching(String name) {
        return switch (name) {
            case "partition" ->
                new Builtin(
                        name,
                        "sep",
                        "What is before the first separator, the separator, and the rest.",
                        StringSearch::partition);
            case "find" ->
                new Builtin(name, "part, start = 0", "The first position of a part, or -1.", StringSearch::find);
            case "rfind" ->
                new Builtin(
                        name,
                        "part",
                        "The last position of a part, or -1.",
                        a -> StringSearch.position(text(a), text(a).lastIndexOf(a.string(0))));
            case "index" ->
                new Builtin(
                        name,
                        "part, start = 0",
                        "The first position of a part, which must be there.",
                        StringSearch::index);
            case "count" ->
                new Builtin(name, "part", "How often a part occurs, without overlaps.", StringSearch::count);
            default -> fillingOrTesting(name);
        };
    }

    private static @Nullable Builtin fillingOrTesting(String name) {
        return switch (name) {
            case "ljust" ->
                new Builtin(
                        name,
                        "width, fill = \" \"",
                        "Filled on the right up to a width.",
                        a -> text(a) + fill(a, missing(a)));
            case "rjust" ->
                new Builtin(
                        name,
                        "width, fill = \" \"",
                        "Filled on the left up to a width.",
                        a -> fill(a, missing(a)) + text(a));
            case "center" ->
                new Builtin(name, "width, fill = \" \"", "Filled on both sides up to a width.", StringMethods::center);
            case "zfill" ->
                new Builtin(name, "width", "Filled with zeros after its sign up to a width.", StringMethods::zeroFill);
            case "isdigit" -> every(name, "digits", Character::isDigit);
            case "isalpha" -> every(name, "letters", Character::isLetter);
            case "isalnum" -> every(name, "letters and digits", Character::isLetterOrDigit);
            case "isspace" -> every(name, "spaces", StringMethods::isSpace);
            case "isupper" ->
                new Builtin(
                        name,
                        "",
                        "Whether there are letters, all in upper case.",
                        a -> has(a, Character::isUpperCase) && !has(a, Character::isLowerCase));
            case "islower" ->
                new Builtin(
                        name,
                        "",
                        "Whether there are letters, all in lower case.",
                        a -> has(a, Character::isLowerCase) && !has(a, Character::isUpperCase));
            default -> null;
        };
    }

    static String text(Arguments arguments) {
        return arguments.self(String.class);
    }

    static boolean isSpace(int c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }

    private static boolean has(Arguments arguments, IntPredicate test) {
        return text(arguments).codePoints().anyMatch(test);
    }

    private static Builtin every(String name, String what, IntPredicate test) {
        return new Builtin(
                name,
                "",
                "Whether the string is not empty, and holds only " + what + ".",
                a -> !text(a).isEmpty() && !has(a, test.negate()));
    }

    private static String capitalize(String text, boolean eachWord) {
        StringBuilder out = new StringBuilder();
        boolean starts = true;
        for (int c : text.codePoints().toArray()) {
            out.appendCodePoint(starts ? Character.toTitleCase(c) : Character.toLowerCase(c));
            starts = eachWord && !Character.isLetter(c);
        }
        return out.toString();
    }

    private static String strip(Arguments arguments, boolean atStart, boolean atEnd) {
        String text = text(arguments);
        String characters = arguments.has(0) ? arguments.string(0) : null;
        IntPredicate drops = c -> characters == null ? isSpace(c) : characters.indexOf(c) >= 0;
        int start = 0;
        int end = text.length();
        while (atStart && start < end && drops.test(text.codePointAt(start))) {
            start = text.offsetByCodePoints(start, 1);
        }
        while (atEnd && start < end && drops.test(text.codePointBefore(end))) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(start, end);
    }

    private static int missing(Arguments arguments) {
        return Math.max(
                0, Limits.stringLength((double) Math.max(0, arguments.integer(0))) - Strings.length(text(arguments)));
    }

    private static String fill(Arguments arguments, int count) {
        String fill = arguments.string(1, " ");
        if (Strings.length(fill) != 1) {
            throw arguments.wrongValue(1, "must be one character");
        }
        return fill.repeat(count);
    }

    private static Object center(Arguments arguments) {
        int missing = missing(arguments);
        int left = missing / 2 + (int) (missing & arguments.integer(0) & 1);
        return fill(arguments, left) + text(arguments) + fill(arguments, missing - left);
    }

    private static Object zeroFill(Arguments arguments) {
        String text = text(arguments);
        int sign = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        return text.substring(0, sign) + "0".repeat(missing(arguments)) + text.substring(sign);
    }
}
