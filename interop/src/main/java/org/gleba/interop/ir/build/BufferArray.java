package org.gleba.interop.ir.build;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.ir.BufferType;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Scalar;

/** One of a launch's buffers. Its pointer, extents and strides become parameters when they are first used. */
public final class BufferArray implements DeviceArray {
    private final Builder builder;
    private final String name;
    private final BufferType type;
    private final int number;
    private final Map<Integer, Var> extents = new HashMap<>();
    private final Map<Integer, Var> strides = new HashMap<>();

    public BufferArray(Builder builder, String name, BufferType type, int number) {
        this.builder = builder;
        this.name = name;
        this.type = type;
        this.number = number;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public DType element() {
        return type.element();
    }

    @Override
    public int rank() {
        return type.rank();
    }

    @Override
    public Memory memory() {
        return builder.pointer(name, type.element(), number);
    }

    @Override
    public Expr extent(int axis) {
        Scalar width = type.reach() == BufferType.Reach.LONG_AXIS ? Scalar.I64 : Scalar.I32;
        return extents.computeIfAbsent(
                axis,
                _ -> builder.parameter(new Parameter.Extent(builder.variable(name + "_extent", width), number, axis)));
    }

    @Override
    public Expr offset(List<Expr> indices) {
        Scalar width = type.reach() == BufferType.Reach.NARROW ? Scalar.I32 : Scalar.I64;
        Expr offset = Exprs.constant(width, 0);
        for (int axis = 0; axis < indices.size(); axis++) {
            offset = Exprs.add(offset, Exprs.multiply(Exprs.cast(width, indices.get(axis)), stride(axis, width)));
        }
        return offset;
    }

    private Expr stride(int axis, Scalar width) {
        if (type.unitStride() && axis == type.rank() - 1) {
            return Exprs.constant(width, 1);
        }
        return strides.computeIfAbsent(
                axis,
                _ -> builder.parameter(new Parameter.Stride(builder.variable(name + "_stride", width), number, axis)));
    }
}
