package org.gleba.language.builtins;

import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.StructType;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.syntax.UnaryOperator;
import org.gleba.language.values.BoundMethod;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.Errors;
import org.gleba.language.values.ExactFunction;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.HostFunctions;
import org.gleba.language.values.ItemIterator;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Operators;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Slice;
import org.gleba.language.values.TypeValue;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/**
 * What Gleba's syntax does, as functions for the layers that hosts put over it. They find it as the member {@code $host}
 * of the namespace {@code gleba}, which scripts cannot read.
 */
public final class HostSyntax extends HostFunctions {
    static final String CALL = "call";

    public HostSyntax() {
        exactly(1, "caller", a -> caller(Printer.str(a[0])));
        exactly(1, "binary", a -> binary(binaryOperator(a[0]), false));
        exactly(1, "in_place", a -> binary(binaryOperator(a[0]), true));
        exactly(1, "unary", a -> unary(a[0]));
        atLeast(1, "index", a -> Access.index(a[0], Arrays.copyOfRange(a, 1, a.length)))
                .borrowing();
        atLeast(2, "set_index", a -> unchanged(Access.setIndex(a[0], Arrays.copyOfRange(a, 2, a.length), a[1])))
                .borrowing();
        exactly(3, "slice", a -> new Slice(a[0], a[1], a[2]));
        exactly(2, "member", a -> member(a[0], Printer.str(a[1]))).borrowing();
        exactly(3, "set_member", a -> unchanged(Access.setMember(a[0], Printer.str(a[1]), a[2])));
        exactly(1, "names", a -> ListValue.copyOf(Access.names(a[0]))).borrowing();
        exactly(1, "enter", a -> leaver(Values.enter(a[0])));
        exactly(1, "truth", a -> Values.truth(a[0])).borrowing();
        exactly(1, "str", a -> Printer.str(a[0])).borrowing();
        exactly(1, "repr", a -> Printer.repr(a[0])).borrowing();
        exactly(
                1,
                "help",
                a -> Objects.requireNonNullElse(a[0] instanceof GlebaValue own ? own.help() : null, Nil.VALUE));
        exactly(1, "items", a -> new ItemIterator(Values.iterate(a[0])));
        exactly(1, "type", a -> new TypeValue(Printer.str(a[0])));
        exactly(1, "unlisted", a -> GlebaContext.current().builtins().unlisted(Printer.str(a[0])));
        atLeast(0, "list", ListValue::new);
        atLeast(0, "map", HostSyntax::map);
        atLeast(1, "counted", CountedCalls::call).holdingResult();
        atLeast(0, "drop", CountedCalls::drop);
        exactly(1, "other_members", a -> a[0] instanceof MapValue map ? map.otherMembers() : Nil.VALUE);
        exactly(1, "fields", a -> fields(a[0]));
        exactly(0, "stop", _ -> {
            throw new HostStops.Stop();
        });
        exactly(1, "visitation", a -> HostStops.visitation(a[0]));
    }

    /** Its function takes a callee, the positional arguments, and then one for each of the names. */
    private static Object caller(String joinedNames) {
        String[] names = joinedNames.isEmpty() ? NO_NAMES : joinedNames.split(",", -1);
        return new ExactFunction(
                CALL, 1 + names.length, true, a -> Values.callNamed(a[0], Arrays.copyOfRange(a, 1, a.length), names));
    }

    private static BinaryOperator binaryOperator(Object symbol) {
        for (BinaryOperator operator : BinaryOperator.values()) {
            if (operator.symbol().equals(symbol) && operator != BinaryOperator.AND && operator != BinaryOperator.OR) {
                return operator;
            }
        }
        throw noOperator(symbol);
    }

    private static Object binary(BinaryOperator operator, boolean inPlace) {
        return new ExactFunction(operator.symbol(), 2, false, a -> {
                    boolean updated = inPlace && a[0] instanceof GlebaValue own && own.updateInPlace(operator, a[1]);
                    return updated ? a[0] : Operators.binary(operator, a[0], a[1]);
                })
                .borrowing();
    }

    private static Object unary(Object symbol) {
        for (UnaryOperator operator : UnaryOperator.values()) {
            if (operator.symbol().equals(symbol)) {
                return new ExactFunction(operator.symbol(), 1, false, a -> Operators.unary(operator, a[0])).borrowing();
            }
        }
        throw noOperator(symbol);
    }

    private static GlebaError noOperator(Object symbol) {
        return Errors.value("there is no operator " + Printer.brief(symbol));
    }

    /** A script's assignment to a part of a vector or struct replaces the variable, which a host's cannot. */
    private static Object unchanged(@Nullable Object copy) {
        if (copy != null) {
            throw new GlebaError(ErrorKind.TYPE, Values.describe(copy) + " cannot be changed", "make a new one");
        }
        return Nil.VALUE;
    }

    private static Object member(Object receiver, String name) {
        Object member = Access.member(receiver, name);
        if (member != null) {
            return member;
        }
        Builtin method = Access.method(receiver, name);
        if (method == null) {
            throw Access.noMember(receiver, name);
        }
        return new BoundMethod(receiver, method);
    }

    /** Only the first call of what it gives does anything. */
    private static Object leaver(Runnable leave) {
        AtomicBoolean left = new AtomicBoolean();
        return new ExactFunction("leave", 0, false, _ -> {
            if (!left.getAndSet(true)) {
                leave.run();
            }
            return Nil.VALUE;
        });
    }

    /** The name, dtype and offset of each field of a struct's dtype. Any other has none. */
    private static Object fields(Object dtype) {
        ListValue fields = ListValue.of();
        if (dtype instanceof DTypeValue value && value.type() instanceof StructType struct) {
            for (StructType.Field field : struct.fields()) {
                fields.push(ListValue.of(field.name(), new DTypeValue(field.type()), (long) field.offset()));
            }
        }
        return fields;
    }

    private static Object map(Object[] keysAndValues) {
        if (keysAndValues.length % 2 != 0) {
            throw Errors.type("map takes a value for each key");
        }
        MapValue map = new MapValue();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            map.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return map;
    }
}
