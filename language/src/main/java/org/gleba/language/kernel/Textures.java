package org.gleba.language.kernel;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.build.Conversions;
import org.gleba.interop.ir.build.Sampler;
import org.gleba.interop.ir.build.TextureArray;
import org.gleba.interop.ir.build.Value;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Parameter;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.TypeSyntax;
import org.jspecify.annotations.Nullable;

/** Compiles {@code sample}, and checks what is declared as a texture. */
final class Textures {
    private static final List<String> COORDINATES = List.of("x", "x, y", "x, y, z");

    private Textures() {}

    /** Whether this is the built-in that also serves as a parameter's type. */
    static boolean isType(@Nullable Outer value) {
        return value instanceof Outer.Builtin(String name) && name.equals(KernelSignature.Slot.TEXTURE);
    }

    static boolean isType(Term term) {
        return term instanceof Term.Builtin(String name) && name.equals(KernelSignature.Slot.TEXTURE);
    }

    /** A kernel's parameter that is declared as a texture. */
    static KernelSignature.Slot slot(Parameter parameter, TypeSyntax type) {
        if (!type.sizes().isEmpty() || type.rank() > COORDINATES.size()) {
            throw Errors.at(
                    type.span(), "a texture has one to three axes of any size", "write texture, or such as texture[,]");
        } else if (parameter.constant()) {
            throw Errors.at(parameter.span(), "a texture cannot be const", "a const parameter is compiled in");
        }
        return new KernelSignature.Slot(parameter.name(), false, null, type.rank(), true);
    }

    /** {@code term}, which was written at {@code span} and declared as {@code texture} or {@code texture[,]}. */
    static Term conform(Term term, TypeSyntax type, Span span) {
        if (term instanceof Term.Array(TextureArray texture)
                && type.sizes().isEmpty()
                && (type.rank() == 0 || type.rank() == texture.rank())) {
            return term;
        }
        throw Errors.at(span, "expected " + type.span().text() + ", found " + term.describe());
    }

    static Value sample(Compilation unit, Expr.Call call, List<Term> arguments) {
        if (arguments.isEmpty()) {
            throw Errors.at(call.span(), "sample takes a texture and a coordinate for each of its axes");
        }
        if (!(arguments.getFirst() instanceof Term.Array(TextureArray texture))) {
            throw Errors.at(
                    call.arguments().getFirst().span(),
                    "sample takes a texture, not " + arguments.getFirst().describe(),
                    "the host makes one with texture(b), and passes it to the kernel");
        }
        if (arguments.size() - 1 != texture.rank()) {
            throw Errors.at(
                    call.span(),
                    "'" + texture.name() + "' takes " + Errors.count(texture.rank(), "coordinate", "coordinates")
                            + ", not " + (arguments.size() - 1),
                    "write sample(" + texture.name() + ", " + COORDINATES.get(texture.rank() - 1) + ")"
                            + (arguments.size() == texture.rank()
                                    ? "; if its last axis holds channels, make it with channels: true"
                                    : ""));
        }
        List<org.gleba.interop.ir.Expr> coordinates = new ArrayList<>();
        for (int i = 1; i < arguments.size(); i++) {
            Span span = call.arguments().get(i).span();
            Value value = unit.expressions.value(arguments.get(i), span);
            if (!(value.type() instanceof Scalar scalar) || scalar == Scalar.BOOL) {
                throw Errors.at(span, "a coordinate must be a number, not " + value.type());
            }
            coordinates.add(Conversions.cast(Scalar.F32, value));
        }
        return Sampler.sample(unit.builder, texture, coordinates);
    }
}
