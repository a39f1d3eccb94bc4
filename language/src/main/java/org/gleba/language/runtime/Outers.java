package org.gleba.language.runtime;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.ArrayList;
import java.util.List;
import org.gleba.language.kernel.Outer;
import org.gleba.language.values.BigInt;
import org.gleba.language.values.Bits;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Composite;
import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Rope;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** Shows host values to the kernel compiler. */
public final class Outers {
    private Outers() {}

    @TruffleBoundary
    public static Outer of(Object value) {
        return switch (value) {
            case Long _, BigInt _ -> new Outer.Int(Numbers.toBig(value));
            case Double real -> new Outer.Real(real);
            case Boolean bool -> new Outer.Bool(bool);
            case String _, Rope _ -> new Outer.Text(value.toString());
            case DTypeValue dtype -> new Outer.Type(dtype.type());
            case Composite composite -> new Outer.Composite(composite.type(), leaves(composite));
            case Closure closure -> new Outer.Function(closure.code().syntax(), closure.scope());
            case DeviceFunction function -> function.function;
            case Builtin builtin -> new Outer.Builtin(builtin.name());
            case ThreadPosition position -> new Outer.Builtin(position.name());
            case Namespace namespace -> new Outer.Namespace(namespace);
            default -> new Outer.Unsupported(Values.describe(value));
        };
    }

    static @Nullable Outer ofCell(Cell cell, boolean variable) {
        Object value = cell.get();
        if (value == null) {
            return null;
        }
        return variable ? new Outer.Variable() : of(value);
    }

    private static List<Long> leaves(Composite composite) {
        List<Long> leaves = new ArrayList<>();
        for (long leaf : Bits.leaves(composite.type(), composite)) {
            leaves.add(leaf);
        }
        return List.copyOf(leaves);
    }
}
