package org.gleba.language.device;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.gpu.Views;
import org.gleba.language.values.BigInt;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Printer;
import org.gleba.language.values.RangeValue;
import org.gleba.language.values.Slice;
import org.gleba.language.values.Values;

/** Turns the subscripts of {@code b[1:-1, 2]} into a view. */
public final class Subscripts {
    private Subscripts() {}

    /** Whether a mask or a list of indices is among the subscripts, so that no view can stand for them. */
    public static boolean isSelection(Object[] subscripts) {
        for (Object subscript : subscripts) {
            if (subscript instanceof BufferValue || subscript instanceof ListValue || Foreign.length(subscript) >= 0) {
                return true;
            }
        }
        return false;
    }

    static Object select(BufferValue source, Object[] subscripts) {
        return Values.call(library(source, "select"), source, borrowed(subscripts));
    }

    static void assignSelection(BufferValue target, Object[] subscripts, Object value) {
        Values.call(library(target, "assign_selection"), target, borrowed(subscripts), value);
    }

    private static ListValue borrowed(Object[] subscripts) {
        ListValue list = ListValue.of();
        for (Object subscript : subscripts) {
            list.push(subscript instanceof BufferValue buffer ? buffer.borrowed() : Foreign.plain(subscript));
        }
        return list;
    }

    private static Builtin library(BufferValue buffer, String name) {
        return buffer.session().owner().builtins().unlisted(name);
    }

    public static Buffer view(Buffer buffer, Object[] subscripts) {
        Views.Cut[] cuts = new Views.Cut[subscripts.length];
        int axis = 0;
        for (int i = 0; i < cuts.length; i++) {
            Object subscript = subscripts[i];
            if (subscript == Nil.VALUE) {
                cuts[i] = new Views.NewAxis();
                continue;
            }
            if (axis == buffer.rank()) {
                throw Errors.index("too many indices for a buffer of shape " + Shapes.describe(buffer.shape()));
            }
            cuts[i] = cut(subscript, buffer.extent(axis++));
        }
        return Views.cut(buffer, cuts);
    }

    private static Views.Cut cut(Object subscript, long extent) {
        if (subscript instanceof Long index) {
            return new Views.At(index);
        } else if (subscript instanceof Slice slice) {
            Slice.Selection selection = slice.select(extent);
            return new Views.Run(selection.start(), selection.count(), selection.step());
        } else if (subscript instanceof BigInt) {
            throw Errors.index(
                    "index " + Printer.brief(subscript) + " is out of range for an axis of length " + extent);
        }
        throw new GlebaError(
                ErrorKind.TYPE,
                "a buffer's index must be an int or a slice, not " + Values.describe(subscript),
                subscript instanceof RangeValue ? "a slice is written start:stop" : null);
    }
}
