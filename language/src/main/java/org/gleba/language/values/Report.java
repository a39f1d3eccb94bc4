package org.gleba.language.values;

import org.gleba.interop.error.GlebaError;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** The text that a user sees for an error. */
public final class Report {
    /** How many characters of a long line are shown before the place, and from it on. */
    private static final int BEFORE = 80;

    private static final int AFTER = 120;

    private Report() {}

    /** The place, the sentence, and the line with the place underlined. */
    public static String headline(@Nullable Span place, String severity, String sentence) {
        StringBuilder out = new StringBuilder();
        if (place != null) {
            out.append(Places.label(place)).append(": ");
        }
        out.append(severity).append(": ").append(sentence);
        if (place != null) {
            appendExcerpt(out, place);
        }
        return out.toString();
    }

    static String of(GlebaError error, @Nullable Span place, CallStack stack) {
        StringBuilder out = new StringBuilder(headline(place, "error", error.getMessage()));
        if (error.hint() != null) {
            out.append("\nhint: ").append(error.hint());
        }
        stack.appendTo(out, place);
        return out.toString();
    }

    private static void appendExcerpt(StringBuilder out, Span place) {
        String text = place.source().text();
        int lineStart = Places.lineStart(place);
        int lineEnd = place.start();
        while (lineEnd < text.length() && text.charAt(lineEnd) != '\n' && text.charAt(lineEnd) != '\r') {
            lineEnd++;
        }
        int from = boundary(text, Math.max(lineStart, place.start() - BEFORE));
        int to = boundary(text, Math.min(lineEnd, place.start() + AFTER));
        int markEnd = Math.clamp(place.end(), place.start(), Math.max(to, place.start()));
        String before = (from > lineStart ? "..." : "") + printable(text.substring(from, place.start()));
        String marked = printable(text.substring(place.start(), markEnd));
        String after = printable(text.substring(markEnd, Math.max(to, markEnd))) + (to < lineEnd ? "..." : "");
        out.append("\n  ").append(before).append(marked).append(after);
        out.append("\n  ").repeat(' ', width(before)).repeat('^', Math.max(1, width(marked)));
    }

    private static int boundary(String text, int offset) {
        return offset > 0 && offset < text.length() && Character.isLowSurrogate(text.charAt(offset))
                ? offset - 1
                : offset;
    }

    private static String printable(String code) {
        StringBuilder out = new StringBuilder();
        for (char c : code.replace("\t", "    ").toCharArray()) {
            out.append(Character.isISOControl(c) ? ' ' : c);
        }
        return out.toString();
    }

    private static int width(String text) {
        return text.codePoints().map(Report::columns).sum();
    }

    /** How many columns a terminal gives a character. */
    private static int columns(int c) {
        int category = Character.getType(c);
        if (category == Character.NON_SPACING_MARK || category == Character.FORMAT) {
            return 0;
        }
        boolean wide = Character.isIdeographic(c)
                || Character.isEmojiPresentation(c)
                || (c >= 0x1100 && c <= 0x115F)
                || (c >= 0x2E80 && c <= 0xA4CF)
                || (c >= 0xAC00 && c <= 0xD7A3)
                || (c >= 0xFF01 && c <= 0xFF60);
        return wide ? 2 : 1;
    }
}
