package org.gleba.language.device;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.foreign.ForeignType;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.language.values.Bits;
import org.gleba.language.values.Composite;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Numbers;
import org.jspecify.annotations.Nullable;

/** Compares Gleba's dtypes and values with a C compiler's layouts, and says how to get from one to the other. */
final class ForeignLayouts {
    private static final int MOST_LISTED = 12;

    private ForeignLayouts() {}

    /** Whether a pointer to {@code element} can take the buffer. What no dtype describes may be a last axis instead. */
    static boolean holds(Buffer buffer, CLayout element) {
        if (matches(buffer.dtype(), element)) {
            return true;
        }
        if (element.dtype() != null || buffer.rank() == 0) {
            return false;
        }
        DType part = buffer.dtype();
        return (part == Scalar.U8 || part == element.packedScalar())
                && (buffer.extent(buffer.rank() - 1) * part.size() == element.size() || element.size() == 0);
    }

    /** Whether the two lie the same in memory. A binary may not even tell a struct's size, which is then 0. */
    static boolean matches(DType type, CLayout layout) {
        if (layout.leaves().isEmpty()) {
            return type instanceof StructType && (layout.size() == type.size() || layout.size() == 0);
        }
        List<DType.Leaf> leaves = type.leaves();
        boolean same = type.size() == layout.size() && sameScalars(type, layout);
        for (int i = 0; same && i < leaves.size(); i++) {
            same = leaves.get(i).offset() == layout.leaves().get(i).offset();
        }
        return same;
    }

    /** Within a struct the sign of an integer is not held against it: that of an enum or a char is the compiler's choice. */
    private static boolean sameScalars(DType type, CLayout layout) {
        List<DType.Leaf> leaves = type.leaves();
        boolean same = leaves.size() == layout.leaves().size();
        for (int i = 0; same && i < leaves.size(); i++) {
            Scalar own = leaves.get(i).type();
            Scalar other = layout.leaves().get(i).type();
            same = own == other
                    || (layout.form() == CLayout.Form.STRUCT
                            && own.isInteger()
                            && other.isInteger()
                            && own.size() == other.size());
        }
        return same;
    }

    /** A host value for each leaf of a vector or struct that is passed by value; null if the value cannot be one. */
    static @Nullable List<Object> flatten(Object value, CLayout layout) {
        int count = layout.leaves().size();
        if (layout.form() == CLayout.Form.VECTOR && Numbers.of(value) != null) {
            return Collections.nCopies(count, value);
        }
        boolean plausible = value instanceof Composite whole
                ? sameScalars(whole.type(), layout)
                : Foreign.plain(value) instanceof ListValue;
        List<Object> parts = new ArrayList<>();
        return plausible && count > 0 && collect(value, parts, count, StructType.MAX_DEPTH) && parts.size() == count
                ? parts
                : null;
    }

    private static boolean collect(Object value, List<Object> parts, int most, int depthLeft) {
        if (Foreign.plain(value) instanceof ListValue list) {
            for (int i = 0; i < list.size(); i++) {
                if (depthLeft == 0 || !collect(list.get(i), parts, most, depthLeft - 1)) {
                    return false;
                }
            }
            return list.size() > 0;
        } else if (value instanceof Composite whole) {
            long[] bits = Bits.leaves(whole.type(), whole);
            List<DType.Leaf> leaves = whole.type().leaves();
            for (int i = 0; i < bits.length; i++) {
                parts.add(Bits.decode(leaves.get(i).type(), bits[i]));
            }
        } else {
            parts.add(value);
        }
        return parts.size() <= most;
    }

    /** The type that a host number has when nothing but its size is asked for; null if it has none. */
    static @Nullable Scalar scalarOf(Object value, int size) {
        Object number = Numbers.of(value);
        if (number == null) {
            return null;
        }
        for (Scalar scalar : Scalar.values()) {
            boolean ofKind = number instanceof Double
                    ? scalar.isFloat() && scalar != Scalar.BF16
                    : scalar.isInteger() && scalar.isSigned() == Numbers.compare(number, 0L) < 0;
            if (ofKind && scalar.size() == size) {
                return scalar;
            }
        }
        return null;
    }

    static String advice(DType given, CLayout element) {
        DType exact = element.dtype();
        if (exact != null) {
            boolean sameParts = exact.leaves().getFirst().type()
                    == given.leaves().getFirst().type();
            return sameParts ? "see it as such with .view(" + exact + ")" : "convert it with .astype(" + exact + ")";
        }
        Scalar part = element.packedScalar();
        return describe(element) + ": pass a buffer of a struct that lies the same, or of " + part
                + " with a last axis of " + element.size() / part.size();
    }

    static @Nullable String advice(ForeignType wanted) {
        return switch (wanted) {
            case ForeignType.Value(CLayout layout) when layout.form() != CLayout.Form.SCALAR -> describe(layout);
            case ForeignType.Local(CLayout element) ->
                "pass local(" + (element == null ? Scalar.U8 : element) + ", count)";
            case ForeignType.Image _ -> "texture(b) has the axes of b; channels: true takes the last as its channels";
            case ForeignType.Sampler _ -> "pass sampler(...), or a texture for its own settings";
            case ForeignType.Bytes _ -> "the binary gives only its size; say what it is with signature:";
            default -> null;
        };
    }

    static String describe(CLayout layout) {
        StringJoiner fields = new StringJoiner(", ", ", with ", layout.leaves().size() > MOST_LISTED ? ", ..." : "");
        fields.setEmptyValue("");
        for (DType.Leaf leaf :
                layout.leaves().subList(0, Math.min(MOST_LISTED, layout.leaves().size()))) {
            fields.add(leaf.type() + " at " + leaf.offset());
        }
        return "the compiler gives " + layout + " " + Errors.count(layout.size(), "byte") + fields;
    }
}
