package org.gleba.language.device;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.foreign.ShaderParameter;
import org.gleba.interop.foreign.ShaderType;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.ir.BufferType;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.language.values.Errors;

/** Compares a buffer with a shader's storage block. */
public final class StorageLayouts {
    /** Beyond this, no dtype can lie the same, and only a last axis will do. */
    private static final int MOST_LEAVES = StructType.MAX_LEAVES;

    private final ShaderParameter parameter;
    private final ShaderType.Struct block;

    /** What it is an array of, if it has one member; else the whole block, up to an array with no length. */
    private final CLayout unit;

    private final Set<Scalar> scalars = EnumSet.noneOf(Scalar.class);
    private final boolean flat;

    public StorageLayouts(ShaderParameter parameter) {
        this.parameter = parameter;
        block = (ShaderType.Struct) parameter.type();
        ShaderType.Field first = block.fields().getFirst();
        flat = block.fields().size() > 1 || first.offset() > 0 || !(first.type() instanceof ShaderType.Array);
        ShaderType element = flat ? block : first.type();
        long size = element.size();
        while (element instanceof ShaderType.Array array) {
            element = array.element();
            size = array.stride();
        }
        List<DType.Leaf> leaves = new ArrayList<>();
        if (element.count() <= MOST_LEAVES) {
            addLeaves(element, 0, leaves);
        }
        CLayout.Form form = !(element instanceof ShaderType.Numeric numeric) || numeric.columns() > 1
                ? CLayout.Form.STRUCT
                : numeric.rows() > 1 ? CLayout.Form.VECTOR : CLayout.Form.SCALAR;
        unit = new CLayout(element.toString(), form, (int) size, leaves);
        addScalars(element);
    }

    private static void addLeaves(ShaderType type, long at, List<DType.Leaf> leaves) {
        if (type instanceof ShaderType.Numeric numeric) {
            List<DType.Leaf> own = new ArrayList<>();
            for (int i = 0; i < numeric.count(); i++) {
                long offset = numeric.offset(i % numeric.rows(), i / numeric.rows());
                own.add(new DType.Leaf(numeric.stored(), (int) (at + offset)));
            }
            own.sort(Comparator.comparingInt(DType.Leaf::offset));
            leaves.addAll(own);
        } else if (type instanceof ShaderType.Array array) {
            for (int i = 0; i < array.length(); i++) {
                addLeaves(array.element(), at + i * array.stride(), leaves);
            }
        } else if (type instanceof ShaderType.Struct struct) {
            for (ShaderType.Field field : struct.fields()) {
                addLeaves(field.type(), at + field.offset(), leaves);
            }
        }
    }

    private void addScalars(ShaderType type) {
        if (type instanceof ShaderType.Numeric numeric) {
            scalars.add(numeric.stored());
        } else if (type instanceof ShaderType.Array array) {
            addScalars(array.element());
        } else if (type instanceof ShaderType.Struct struct) {
            struct.fields().forEach(field -> addScalars(field.type()));
        }
    }

    /** Throws a {@code type} error unless the buffer, which is contiguous, suits the block. */
    public void check(Buffer buffer, Supplier<String> subject) {
        if (!(flat ? suitsWhole(buffer) : suitsElements(buffer))) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    subject.get() + " must be " + parameter + ", not "
                            + BufferType.describe(buffer.dtype(), buffer.rank()),
                    advice(buffer.dtype()));
        }
        checkSize(buffer.bytes(), subject);
    }

    /** Throws a {@code value} error unless there is room for all that has a fixed size. */
    void checkSize(long bytes, Supplier<String> subject) {
        if (bytes < block.size()) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    subject.get() + " has " + Errors.count(bytes, "byte") + ", but its block needs " + block.size(),
                    "the block is " + offsets());
        }
    }

    /** Members of several types are given as raw bytes, as numbers of one of those types, or as one struct. */
    private boolean suitsWhole(Buffer buffer) {
        DType given = buffer.dtype();
        if (given instanceof StructType) {
            return given.leaves().equals(unit.leaves()) || suitsTail(given);
        }
        return given == Scalar.U8 || scalars.contains(given.leaves().getFirst().type());
    }

    /** An array of structs after a header, for which the buffer's first elements leave room. */
    private boolean suitsTail(DType given) {
        ShaderType.Field last = block.fields().getLast();
        if (!(last.type() instanceof ShaderType.Array array) || array.element().count() > MOST_LEAVES) {
            return false;
        }
        List<DType.Leaf> leaves = new ArrayList<>();
        addLeaves(array.element(), 0, leaves);
        return array.stride() == given.size()
                && last.offset() % given.size() == 0
                && given.leaves().equals(leaves);
    }

    private boolean suitsElements(Buffer buffer) {
        DType given = buffer.dtype();
        if (!unit.leaves().isEmpty() && ForeignLayouts.matches(given, unit)) {
            return true;
        } else if (unit.dtype() != null || given instanceof StructType) {
            return false;
        }
        // What no dtype describes may be made of the last axes.
        long bytes = given.size();
        for (int axis = buffer.rank() - 1; axis >= 0 && bytes < unit.size(); axis--) {
            bytes *= buffer.extent(axis);
        }
        return bytes == unit.size()
                && (given == Scalar.U8 || given.leaves().getFirst().type() == plainScalar());
    }

    private Scalar plainScalar() {
        return scalars.size() == 1 ? scalars.iterator().next() : Scalar.U8;
    }

    private String advice(DType given) {
        if (flat) {
            return "the block is " + offsets() + ": pass a buffer of "
                    + scalars.iterator().next() + " or u8, and reach its other members with .view(...)";
        } else if (unit.dtype() != null) {
            return ForeignLayouts.advice(given, unit);
        }
        String lastAxis = plainScalar() + " with a last axis of "
                + unit.size() / plainScalar().size();
        return unit.form() == CLayout.Form.STRUCT
                ? ForeignLayouts.describe(unit) + ": pass a buffer of a struct that lies the same, or of " + lastAxis
                : "std140 pads each " + unit + " to " + unit.size() + " bytes: declare the block std430, or pass "
                        + lastAxis;
    }

    private String offsets() {
        StringJoiner text = new StringJoiner(", ");
        for (ShaderType.Field field : block.fields()) {
            text.add(field.name() + ": " + field.type() + " at " + field.offset());
        }
        return text.toString();
    }
}
