package org.gleba.language.values;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/** A vector or struct. It never changes: assigning to a part of one makes a copy. */
public abstract sealed class Composite extends GlebaValue permits VectorValue, StructValue {
    final long[] leaves;

    Composite(long[] leaves) {
        this.leaves = leaves;
    }

    public abstract DType type();

    /** A copy with one lane or field replaced; null if there is no such member. */
    public abstract @Nullable Composite withMember(String name, Object value);

    public final void copyLeaves(long[] target, int offset) {
        System.arraycopy(leaves, 0, target, offset, leaves.length);
    }

    final long[] leavesWith(DType partType, int offset, Object value) {
        long[] changed = leaves.clone();
        Bits.encode(partType, value, changed, offset);
        return changed;
    }

    final String partText(DType partType, int offset) {
        return partType instanceof Scalar scalar && scalar.isFloat()
                ? FloatText.shortest(scalar.decode(leaves[offset]), scalar)
                : Printer.repr(Bits.decode(partType, leaves, offset));
    }

    @Override
    public final String typeName() {
        return type().toString();
    }

    @Override
    public final boolean isEqualTo(Object other) {
        if (!(other instanceof Composite that) || !that.type().equals(type())) {
            return false;
        }
        List<DType.Leaf> layout = type().leaves();
        for (int i = 0; i < leaves.length; i++) {
            Scalar leaf = layout.get(i).type();
            if (leaf.isFloat() ? leaf.decode(leaves[i]) != leaf.decode(that.leaves[i]) : leaves[i] != that.leaves[i]) {
                return false;
            }
        }
        return true;
    }

    @Override
    public final Object key() {
        List<Object> parts = new ArrayList<>(List.of(type()));
        for (DType.Leaf leaf : type().leaves()) {
            long bits = leaves[parts.size() - 1];
            parts.add(leaf.type().isFloat() && leaf.type().decode(bits) == 0 ? 0 : bits);
        }
        return parts;
    }
}
