package org.gleba.interop.ir.build;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Site;
import org.gleba.interop.ir.Stmt;
import org.jspecify.annotations.Nullable;

/** An array's element, or a part of one. Each axis is checked: out of range, a load gives 0 and a store is dropped. */
public final class Element implements Location {
    private final Builder builder;
    private final Checks checks;
    private final DeviceArray array;
    private final List<Expr> indices;
    private final @Nullable Object place;
    private final DType type;
    private final int offset;

    /** There is an index for each axis. {@code place} is where to report a fault. */
    public static Element at(
            Builder builder, Checks checks, DeviceArray array, List<Value> indices, @Nullable Object place) {
        List<Expr> shared = new ArrayList<>();
        for (Value index : indices) {
            shared.add(Location.index(builder, index));
        }
        return new Element(builder, checks, array, shared, place);
    }

    private Element(Builder builder, Checks checks, DeviceArray array, List<Expr> indices, @Nullable Object place) {
        this.builder = builder;
        this.checks = checks;
        this.array = array;
        this.indices = indices;
        this.place = place;
        this.type = array.element();
        this.offset = 0;
    }

    private Element(Element whole, List<Expr> indices, DType type, int offset) {
        this.builder = whole.builder;
        this.checks = whole.checks;
        this.array = whole.array;
        this.place = whole.place;
        this.indices = indices;
        this.type = type;
        this.offset = offset;
    }

    @Override
    public DType type() {
        return type;
    }

    @Override
    public Value.Typed read() {
        Variable result = Variable.declare(builder, array.name() + "_item", type);
        access(0, result.leaves(), address -> Transfers.load(builder, address, type, result.leaves()));
        return result.read();
    }

    @Override
    public void write(Value.Typed value) {
        access(0, List.of(), address -> Transfers.store(builder, address, value));
    }

    /** Gives the old value. Users know the operation as {@code name}. */
    public Value atomic(String name, AtomicOp op, List<Value> operands) {
        if (array.memory().space() == Memory.Space.PRIVATE) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    name + " cannot work on a private array",
                    "no other thread sees it, so a plain assignment will do");
        } else if (!(type instanceof Scalar scalar) || !op.accepts(scalar)) {
            String kinds = op.accepts(Scalar.F32) ? "integers and floats" : "integers";
            throw new GlebaError(
                    ErrorKind.TYPE, name + " cannot work on " + type, "it takes " + kinds + " of 32 or 64 bits");
        } else if (type.size() == Long.BYTES && !builder.target().atomics64()) {
            throw new GlebaError(ErrorKind.TYPE, "this device has no atomic operations on " + type);
        }
        List<Expr> inputs = new ArrayList<>();
        for (Value operand : operands) {
            inputs.add(new Conversions(builder).store(type, operand).expr());
        }
        Var old = builder.variable("old", (Scalar) type);
        access(0, List.of(old), address -> builder.add(new Stmt.Atomic(old, op, address, inputs)));
        return Value.of(old);
    }

    @Override
    public Location part(Part part) {
        return new Element(this, indices, part.type(), offset + part.offset());
    }

    @Override
    public Location frozen() {
        List<Expr> copies = new ArrayList<>();
        for (Expr index : indices) {
            copies.add(builder.freeze("index", index));
        }
        return new Element(this, copies, type, offset);
    }

    private void access(int axis, List<Var> results, Consumer<Address> body) {
        if (axis == indices.size()) {
            body.accept(new Address(array.memory(), array.offset(indices), offset));
        } else if (!checks.enabled()) {
            access(axis + 1, results, body);
        } else {
            Expr index = indices.get(axis);
            Site.Bounds site = new Site.Bounds(place, array.name(), axis, indices.size(), index.type() == Scalar.U64);
            checks.inBounds(index, array.extent(axis), site, results, () -> access(axis + 1, results, body));
        }
    }
}
