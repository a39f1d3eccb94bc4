package org.gleba.language.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.BufferType;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.TextureType;
import org.gleba.interop.ir.build.BufferArray;
import org.gleba.interop.ir.build.TextureArray;
import org.gleba.interop.ir.build.Value;
import org.gleba.language.syntax.Parameter;
import org.gleba.language.syntax.Stmt;
import org.jspecify.annotations.Nullable;

/** Binds a kernel's parameters to what a launch passes, or to what is compiled in. */
final class KernelParameters {
    private final Compilation unit;
    private int buffers;
    private int scalars;

    private KernelParameters(Compilation unit) {
        this.unit = unit;
    }

    static void bind(Compilation unit, Stmt.Kernel kernel, List<Argument> arguments, Scope scope) {
        KernelParameters parameters = new KernelParameters(unit);
        List<KernelSignature.Slot> slots =
                KernelSignature.of(kernel, scope.outer()).parameters();
        Set<String> assigned = AssignedNames.in(kernel.body());
        for (int i = 0; i < slots.size(); i++) {
            Parameter parameter = kernel.parameters().get(i);
            Term term = parameters.term(parameter, slots.get(i).dtype(), arguments.get(i));
            unit.declarations.parameter(parameter, term, assigned, scope);
        }
    }

    private Term term(Parameter parameter, @Nullable DType declared, Argument argument) {
        return switch (argument) {
            case Argument.Buffer(BufferType type) -> {
                unit.requireSupported(type.element(), parameter.span());
                yield new Term.Array(new BufferArray(unit.builder, parameter.name(), type, buffers++));
            }
            case Argument.Texture(TextureType type) -> {
                TextureArray texture = new TextureArray(unit.builder, parameter.name(), type, buffers);
                buffers += TextureArray.BUFFERS;
                yield new Term.Array(texture);
            }
            case Argument.Value(DType type) -> {
                unit.requireSupported(type, parameter.span());
                List<Var> leaves = new ArrayList<>();
                for (DType.Leaf leaf : type.leaves()) {
                    leaves.add(unit.builder.value(parameter.name(), leaf.type(), scalars++));
                }
                yield new Term.Data(new Value.Typed(type, List.copyOf(leaves)));
            }
            case Argument.Fixed(Outer value) -> fixed(parameter, declared, value);
        };
    }

    private Term fixed(Parameter parameter, @Nullable DType declared, Outer value) {
        Term term = OuterNames.term(value, parameter.name(), parameter.span());
        if (declared == null) {
            return term;
        }
        try {
            return new Term.Data(unit.conversions.store(declared, unit.expressions.value(term, parameter.span())));
        } catch (GlebaError error) {
            throw Errors.placed(error, parameter.span());
        }
    }
}
