package org.gleba.language.runtime;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.Arrays;
import org.gleba.language.values.Slice;
import org.gleba.language.values.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Indexes strings by code point. Counting them takes a pass over any string that is not Latin-1, so the last few long
 * ones are remembered: a loop over {@code s[i]} then takes linear time.
 */
public final class CodePoints {
    private static final int SHORT = 64;

    private final @Nullable Layout[] recent = new Layout[8];
    private int next;

    /** {@code offsets} are those of each code point and of the end; null if each is one {@code char}. */
    private static final class Layout {
        final String text;
        final int count;
        final int @Nullable [] offsets;

        Layout(String text) {
            this.text = text;
            this.count = Strings.length(text);
            this.offsets = count == text.length() ? null : new int[count + 1];
            for (int i = 1; offsets != null && i <= count; i++) {
                offsets[i] = text.offsetByCodePoints(offsets[i - 1], 1);
            }
        }

        int offset(long position) {
            return offsets == null ? (int) position : offsets[(int) position];
        }
    }

    private Layout layout(String text) {
        if (text.length() <= SHORT) {
            return new Layout(text);
        }
        for (Layout layout : recent) {
            if (layout != null && layout.text == (Object) text) {
                return layout;
            }
        }
        Layout layout = new Layout(text);
        recent[Math.floorMod(next++, recent.length)] = layout;
        return layout;
    }

    @TruffleBoundary
    public int length(String text) {
        return layout(text).count;
    }

    /** The {@code char} offset of a position from 0 to the length. */
    public int offset(String text, long position) {
        return layout(text).offset(position);
    }

    /** The position of a {@code char} offset. */
    public int position(String text, int offset) {
        int[] offsets = layout(text).offsets;
        return offsets == null ? offset : Arrays.binarySearch(offsets, offset);
    }

    /** {@code text[subscript]}. */
    public String index(String text, Object subscript) {
        Layout layout = layout(text);
        Slice.Selection selection = subscript instanceof Slice slice
                ? slice.select(layout.count)
                : new Slice.Selection(Slice.position(subscript, layout.count, text), 1, 1);
        if (selection.step() == 1) {
            return text.substring(layout.offset(selection.start()), layout.offset(selection.at(selection.count())));
        }
        StringBuilder selected = new StringBuilder();
        for (int i = 0; i < selection.count(); i++) {
            selected.appendCodePoint(text.codePointAt(layout.offset(selection.at(i))));
        }
        return selected.toString();
    }
}
