package org.gleba.language.kernel;

import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.build.Arithmetic;
import org.gleba.interop.ir.build.BlockFunctions;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Checks;
import org.gleba.interop.ir.build.Conversions;
import org.gleba.interop.ir.build.MathCalls;
import org.gleba.language.syntax.Span;

/** The parts of the compiler, and what they share, for one kernel. */
final class Compilation {
    final Builder builder;
    final Checks checks;
    final Conversions conversions;
    final Arithmetic arithmetic;
    final Flow flow;
    final Limits limits;
    final Expressions expressions = new Expressions(this);
    final Accesses accesses = new Accesses(this);
    final Statements statements = new Statements(this);
    final Control control = new Control(this);
    final Declarations declarations = new Declarations(this);
    final Calls calls = new Calls(this);
    final Builtins builtins;

    /** Whether the code is one element's, which knows nothing of threads. */
    boolean threadless;

    Compilation(Builder builder, boolean checked) {
        this.builder = builder;
        checks = new Checks(builder, checked);
        conversions = new Conversions(builder);
        arithmetic = new Arithmetic(builder, checks);
        flow = new Flow(builder);
        limits = new Limits(builder);
        builtins = new Builtins(this, new MathCalls(builder, arithmetic), new BlockFunctions(builder));
    }

    void requireSupported(DType type, Span span) {
        if (builder.target().f64()) {
            return;
        }
        for (DType.Leaf leaf : type.leaves()) {
            if (leaf.type() == Scalar.F64) {
                throw Errors.at(span, "this device has no f64", "use f32, or ask device().supports(\"f64\") first");
            }
        }
    }
}
