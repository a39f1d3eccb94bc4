package org.gleba.stdlib.library;

import java.util.List;
import java.util.Locale;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Shapes;
import org.gleba.language.device.BufferValue;
import org.gleba.language.device.Extents;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** How library code refuses its arguments, in the words that the other built-ins use. */
final class ArgumentChecks implements BuiltinPart {
    @Override
    public List<String> names() {
        return List.of("fail", "wrong_type", "buffer", "axis", "shape", "same_context");
    }

    @Override
    public @Nullable Object make(String name) {
        return switch (name) {
            case "fail" -> new Builtin(name, "kind, message, hint = nil", "Raises an error.", ArgumentChecks::fail);
            case "wrong_type" ->
                new Builtin(name, "value, function, parameter, expected", "Raises a type error.", arguments -> {
                    throw wrongType(arguments, arguments.string(2), arguments.string(3));
                });
            case "buffer" ->
                new Builtin(name, "value, function, parameter", "Checks for an open buffer.", ArgumentChecks::buffer);
            case "axis" ->
                new Builtin(name, "axis, function, shape", "An axis, counted from the front.", ArgumentChecks::axis);
            case "shape" -> new Builtin(name, "shape, function", "A shape, as a list.", ArgumentChecks::shape);
            case "same_context" ->
                new Builtin(name, "a, b", "Checks that two buffers are in one context.", arguments -> {
                    BufferHelpers.buffer(arguments, 1)
                            .requireUsableIn(BufferHelpers.buffer(arguments, 0).context());
                    return Nil.VALUE;
                });
            default -> null;
        };
    }

    private static Object fail(Arguments arguments) {
        throw new GlebaError(
                ErrorKind.valueOf(arguments.string(0).toUpperCase(Locale.ROOT)),
                arguments.string(1),
                arguments.has(2) ? arguments.string(2) : null);
    }

    private static Object buffer(Arguments arguments) {
        if (!(arguments.get(0) instanceof BufferValue value)) {
            throw Errors.notABuffer(
                    wrongType(arguments, arguments.string(2), "a buffer").getMessage(), arguments.get(0));
        }
        value.buffer().requireOpen();
        return value;
    }

    private static Object axis(Arguments arguments) {
        if (!Numbers.isInt(arguments.get(0))) {
            throw wrongType(arguments, "axis", "an int");
        }
        long[] shape = Extents.of(arguments, 2);
        if (!(arguments.get(0) instanceof Long axis) || axis < -shape.length || axis >= shape.length) {
            throw Errors.value(
                    "a buffer of shape " + Shapes.describe(shape) + " has no axis " + Printer.brief(arguments.get(0)));
        }
        return axis < 0 ? axis + shape.length : axis;
    }

    private static Object shape(Arguments arguments) {
        Builtin caller = new Builtin(arguments.string(1), "shape", "", call -> {
            long[] shape = Extents.of(call, 0);
            Shapes.checkedSize(shape);
            return Extents.toList(shape);
        });
        return Values.call(caller, arguments.get(0));
    }

    /** The first two arguments are the value and the name of the function that got it. */
    private static GlebaError wrongType(Arguments arguments, String parameter, String expected) {
        return Errors.type("the argument '" + parameter + "' of " + arguments.string(1) + " must be " + expected
                + ", not " + Values.describe(arguments.get(0)));
    }
}
