package org.gleba.language.builtins;

import org.gleba.language.runtime.CodePoints;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Errors;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Steps;
import org.gleba.language.values.Strings;

/** The methods of strings that look for a part. */
final class StringSearch {
    private StringSearch() {}

    static long position(String text, int offset) {
        return offset < 0 ? -1 : GlebaContext.current().codePoints().position(text, offset);
    }

    static long find(Arguments arguments) {
        String text = StringMethods.text(arguments);
        String part = arguments.string(0);
        CodePoints codePoints = GlebaContext.current().codePoints();
        long length = codePoints.length(text);
        long start = arguments.integer(1, 0);
        if (start > length) {
            return -1;
        }
        return position(
                text,
                Strings.indexOf(text, part, codePoints.offset(text, start < 0 ? Math.max(0, start + length) : start)));
    }

    static long index(Arguments arguments) {
        long position = find(arguments);
        if (position < 0) {
            throw Errors.value(Printer.brief(arguments.get(0)) + " is not in the string");
        }
        return position;
    }

    static long count(Arguments arguments) {
        return parts(StringMethods.text(arguments), arguments.string(0), -1).size() - 1L;
    }

    static Object replace(Arguments arguments) {
        ListValue parts = parts(StringMethods.text(arguments), arguments.string(0), arguments.integer(2, -1));
        return ItemMethods.join(parts.iterate(), arguments.string(1));
    }

    static Object partition(Arguments arguments) {
        String separator = separator(arguments);
        ListValue parts = parts(StringMethods.text(arguments), separator, 1);
        return parts.size() == 1
                ? ListValue.of(parts.get(0), "", "")
                : ListValue.of(parts.get(0), separator, parts.get(1));
    }

    static Object split(Arguments arguments) {
        String text = StringMethods.text(arguments);
        long limit = arguments.integer(1, -1);
        return arguments.has(0) ? parts(text, separator(arguments), limit) : words(text, limit);
    }

    private static String separator(Arguments arguments) {
        if (arguments.string(0).isEmpty()) {
            throw arguments.wrongValue(0, "cannot be empty");
        }
        return arguments.string(0);
    }

    /** Cuts at most {@code limit} times, unless that is negative. An empty separator is found between all characters. */
    private static ListValue parts(String text, String separator, long limit) {
        ListValue parts = ListValue.of();
        int start = 0;
        int found = Strings.indexOf(text, separator, 0);
        while (found >= 0 && parts.size() != limit) {
            Steps.take(parts.size());
            parts.push(text.substring(start, found));
            start = found + separator.length();
            if (separator.isEmpty()) {
                found = start == text.length() ? -1 : text.offsetByCodePoints(start, 1);
            } else {
                found = Strings.indexOf(text, separator, start);
            }
        }
        parts.push(text.substring(start));
        return parts;
    }

    private static ListValue words(String text, long limit) {
        ListValue words = ListValue.of();
        int end = 0;
        for (int start = 0; start < text.length(); start = Math.max(end, start + 1)) {
            if (!StringMethods.isSpace(text.charAt(start))) {
                end = words.size() == limit ? text.length() : start;
                while (end < text.length() && !StringMethods.isSpace(text.charAt(end))) {
                    end++;
                }
                Steps.take(words.size());
                words.push(text.substring(start, end));
            }
        }
        return words;
    }
}
