package org.gleba.interop.ir.build;

import java.util.List;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Scalar;

/** A shared or private array, whose shape is known while compiling. */
public record LocalArray(Memory memory, List<Integer> shape) implements DeviceArray {
    @Override
    public String name() {
        return memory.name();
    }

    @Override
    public DType element() {
        return memory.element();
    }

    @Override
    public int rank() {
        return shape.size();
    }

    @Override
    public Expr extent(int axis) {
        return Exprs.i32(shape.get(axis));
    }

    @Override
    public Expr offset(List<Expr> indices) {
        Expr offset = Exprs.i32(0);
        for (int axis = 0; axis < indices.size(); axis++) {
            offset = Exprs.add(Exprs.multiply(offset, extent(axis)), Exprs.cast(Scalar.I32, indices.get(axis)));
        }
        return offset;
    }

    /** Sets every element to zero. A block's threads divide a shared array among them, and must then meet. */
    public void clear(Builder builder) {
        boolean together = memory.space() == Memory.Space.SHARED;
        Expr first = together ? builder.share(BlockFunctions.threadNumber()) : Exprs.i32(0);
        Expr step = together ? builder.share(BlockFunctions.threadCount()) : Exprs.i32(1);
        Value.Typed zero = Value.zero(element());
        builder.count(
                "i",
                first,
                Exprs.i32(memory.count()),
                step,
                index -> Transfers.store(builder, new Address(memory, index, 0), zero));
    }
}
