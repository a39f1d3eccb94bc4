package org.gleba.language.runtime;

import java.util.Map;
import java.util.WeakHashMap;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** Where the scripts' longer string literals stand, so that an error in embedded C can be shown in its script. */
public final class LiteralPlaces {
    /** No kernel is shorter. */
    private static final int SHORTEST = 16;

    private final Map<String, Span> places = new WeakHashMap<>();

    /** A literal whose text starts at {@code offset} in some longer text. */
    public record Found(Span literal, int offset, int length) {}

    public synchronized void note(String value, Span span) {
        if (value.length() >= SHORTEST && !span.source().isHidden()) {
            // An equal key would stay, and take the entry with it when its own script is collected.
            places.remove(value);
            places.put(value, span);
        }
    }

    /** The longest literal that makes up the part of {@code text} around {@code offset}. */
    public synchronized @Nullable Found around(String text, int offset) {
        Found longest = null;
        for (Map.Entry<String, Span> entry : places.entrySet()) {
            int length = entry.getKey().length();
            if (longest == null || length > longest.length()) {
                int start = text.indexOf(
                        entry.getKey(), Math.max(0, offset - length), Math.min(text.length(), offset + length));
                longest = start >= 0 && start <= offset ? new Found(entry.getValue(), start, length) : longest;
            }
        }
        return longest;
    }
}
