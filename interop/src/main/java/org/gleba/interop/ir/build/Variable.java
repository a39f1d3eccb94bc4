package org.gleba.interop.ir.build;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr.Var;

/** A value that one thread keeps, as an IR variable for each leaf. */
public record Variable(Builder builder, DType type, List<Var> leaves) implements Location {
    /** A new variable, which holds nothing yet. */
    public static Variable declare(Builder builder, String name, DType type) {
        List<Var> leaves = new ArrayList<>();
        for (DType.Leaf leaf : type.leaves()) {
            leaves.add(builder.variable(name, leaf.type()));
        }
        return new Variable(builder, type, leaves);
    }

    public static Variable holding(Builder builder, String name, Value.Typed value) {
        Variable variable = declare(builder, name, value.type());
        variable.initialize(value);
        return variable;
    }

    @Override
    public Value.Typed read() {
        return new Value.Typed(type, List.copyOf(leaves));
    }

    /** Stores a value that does not depend on this variable. */
    public void initialize(Value.Typed value) {
        for (int i = 0; i < leaves.size(); i++) {
            builder.assign(leaves.get(i), value.leaves().get(i));
        }
    }

    @Override
    public void write(Value.Typed value) {
        // As in v = f32x2(v.y, v.x), a later leaf may read an earlier one.
        initialize(leaves.size() > 1 ? value.frozen(builder, "t") : value);
    }

    @Override
    public Location part(Part part) {
        int first = part.firstLeaf();
        return new Variable(
                builder,
                part.type(),
                leaves.subList(first, first + part.type().leaves().size()));
    }

    @Override
    public Location frozen() {
        return this;
    }
}
