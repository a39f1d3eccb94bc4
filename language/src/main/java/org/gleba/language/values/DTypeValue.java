package org.gleba.language.values;

import java.util.Arrays;
import java.util.List;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.VectorType;
import org.jspecify.annotations.Nullable;

/** A dtype as a script holds it. Calling it casts or constructs. */
public final class DTypeValue extends GlebaValue {
    private final DType type;

    public DTypeValue(DType type) {
        this.type = type;
    }

    public DType type() {
        return type;
    }

    @Override
    public String typeName() {
        return "dtype";
    }

    @Override
    public String repr() {
        return type.toString();
    }

    @Override
    public String help() {
        return switch (type) {
            case Scalar _ -> type + "(x)\n  A dtype. Calling it casts a number.";
            case VectorType _ ->
                type + "(*lanes)\n  A vector dtype. It is made from all of its lanes, or from one number for them all.";
            case StructType struct ->
                constructor(struct) + "\n  A struct of " + Errors.count(type.size(), "byte") + ".";
        };
    }

    @Override
    public @Nullable Object member(String name) {
        return switch (name) {
            case "size" -> (long) type.size();
            case "name" -> type.toString();
            default -> null;
        };
    }

    @Override
    public List<String> memberNames() {
        return List.of("size", "name");
    }

    @Override
    public boolean isEqualTo(Object other) {
        return other instanceof DTypeValue dtype && dtype.type.equals(type);
    }

    @Override
    public Object key() {
        return type;
    }

    @Override
    public boolean isCallable() {
        return true;
    }

    @Override
    public Conduct conduct() {
        return Conduct.READS;
    }

    @Override
    public Object call(Object[] arguments, String[] names) {
        Object onBuffers = Leased.intercept(this, arguments, names);
        if (onBuffers != null) {
            return onBuffers;
        }
        if (type instanceof StructType struct) {
            int[] plan = constructor(struct).plan(arguments.length, names);
            ListValue fields = ListValue.of();
            for (int argument : plan) {
                fields.push(arguments[argument]);
            }
            return new StructValue(struct, Bits.leaves(struct, fields));
        }
        if (names.length > 0) {
            throw Errors.type(type + " takes no named arguments");
        }
        if (type instanceof VectorType vector) {
            return VectorValue.construct(vector, arguments);
        }
        if (arguments.length != 1) {
            throw Errors.type(type + " takes 1 argument, not " + arguments.length);
        }
        Scalar scalar = (Scalar) type;
        return Bits.decode(scalar, Bits.cast(scalar, arguments[0]));
    }

    private static Signature constructor(StructType struct) {
        List<String> names = StructValue.fieldNames(struct);
        boolean[] required = new boolean[names.size()];
        Arrays.fill(required, true);
        return new Signature(struct.name(), String.join(", ", names), names, required);
    }
}
