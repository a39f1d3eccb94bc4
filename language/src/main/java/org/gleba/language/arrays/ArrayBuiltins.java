package org.gleba.language.arrays;

import java.util.List;
import java.util.Objects;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.jspecify.annotations.Nullable;

/** The functions that exist for buffers' sake. These are their bodies for host values: see {@link ArrayCalls}. */
public final class ArrayBuiltins implements BuiltinPart {
    @Override
    public List<String> names() {
        return List.of("where", "prod", "mean", "argmin", "argmax");
    }

    @Override
    public @Nullable Object make(String name) {
        return switch (name) {
            case "where" ->
                new Builtin(
                                name,
                                "condition, a, b",
                                "a where the condition holds, and elsewhere b. Both are computed.",
                                ArrayBuiltins::where)
                        .promising(Conduct.READS);
            case "prod", "mean", "argmin", "argmax" ->
                new Builtin(
                        name,
                        "x, " + Reducing.OPTIONS,
                        Reducing.doc(Objects.requireNonNull(Reducing.named(name))),
                        arguments -> {
                            throw new GlebaError(
                                    ErrorKind.TYPE,
                                    arguments.wrongType(0, "a buffer").getMessage(),
                                    "put it on the device with buffer(...)");
                        });
            default -> null;
        };
    }

    private static Object where(Arguments arguments) {

        return arguments.get(arguments.as(0, Boolean.class, "a bool or a buffer") ? 1 : 2);
    }
}
