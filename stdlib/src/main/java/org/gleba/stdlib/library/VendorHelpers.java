package org.gleba.stdlib.library;

import java.util.List;
import org.gleba.interop.gpu.VendorCalls;
import org.gleba.language.device.BufferValue;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.jspecify.annotations.Nullable;

/** Lets library code hand work to a vendor's library. */
final class VendorHelpers implements BuiltinPart {
    @Override
    public List<String> names() {
        return List.of("vendor_product", "has_vendor_transforms", "vendor_transform");
    }

    @Override
    public @Nullable Object make(String name) {
        return switch (name) {
            case "vendor_product" ->
                new Builtin(
                        name, "out, a, b", "Multiplies batches of matrices, or gives false.", VendorHelpers::product);
            case "has_vendor_transforms" ->
                new Builtin(
                        name,
                        "b",
                        "Whether its device has a library of Fourier transforms.",
                        a -> VendorCalls.hasTransforms(
                                BufferHelpers.buffer(a, 0).context()));
            case "vendor_transform" ->
                new Builtin(
                        name,
                        "out, x, axis, inverse",
                        "Transforms a matrix along an axis, or gives false.",
                        VendorHelpers::transform);
            default -> null;
        };
    }

    private static Object product(Arguments arguments) {
        BufferValue out = arguments.as(0, BufferValue.class, "a buffer");
        return VendorCalls.multiply(
                out.buffer(), BufferHelpers.buffer(arguments, 1), BufferHelpers.buffer(arguments, 2), out.stream());
    }

    private static Object transform(Arguments arguments) {
        BufferValue out = arguments.as(0, BufferValue.class, "a buffer");
        return VendorCalls.transform(
                out.buffer(),
                BufferHelpers.buffer(arguments, 1),
                (int) arguments.integer(2),
                arguments.bool(3, false),
                out.stream());
    }
}
