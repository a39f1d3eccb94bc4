package org.gleba.language.kernel;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.ir.BufferType;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Program;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Target;
import org.gleba.interop.ir.VectorType;
import org.gleba.interop.ir.pass.LoopEscape;
import org.gleba.interop.ir.pass.Verifier;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Parser;
import org.gleba.language.syntax.SourceText;
import org.gleba.language.syntax.Stmt;

/** Compiles the last kernel of a script, with its other top-level names as the host would present them. */
final class Snippets {
    static final Target GPU = new Target(true, true, 32, false, 1024, 48 * 1024);
    static final Target MODEST = new Target(false, false, 0, false, 256, 16 * 1024);

    private Snippets() {}

    static Program compile(String script) {
        return compile(script, GPU, BufferType.Reach.NARROW);
    }

    /** A const parameter is given 8, and one with no type an {@code f32} buffer with no axes. */
    static Program compile(String script, Target target, BufferType.Reach reach) {
        Map<String, Outer> names = builtins();
        List<Stmt> statements =
                Parser.parse(new SourceText("test", script, script)).statements();
        for (Stmt statement : statements) {
            define(statement, names);
        }
        Stmt.Kernel kernel = (Stmt.Kernel) statements.getLast();
        List<Argument> arguments = new ArrayList<>();
        for (KernelSignature.Slot slot : KernelSignature.of(kernel, names::get).parameters()) {
            DType type = slot.dtype() == null ? Scalar.F32 : slot.dtype();
            if (slot.constant()) {
                arguments.add(new Argument.Fixed(new Outer.Int(BigInteger.valueOf(8))));
            } else if (slot.rank() == 0) {
                arguments.add(new Argument.Value(type));
            } else {
                arguments.add(new Argument.Buffer(new BufferType(type, Math.max(slot.rank(), 0), true, reach)));
            }
        }
        Program program = KernelCompiler.compile(kernel, names::get, arguments, target);
        Verifier.verify(program.kernel());
        Verifier.verify(LoopEscape.apply(program.kernel()));
        return program;
    }

    private static Map<String, Outer> builtins() {
        Map<String, Outer> names = new HashMap<>();
        for (Scalar scalar : Scalar.values()) {
            names.put(scalar.toString(), new Outer.Type(scalar));
            for (int lanes : VectorType.LANE_COUNTS) {
                names.put(scalar + "x" + lanes, new Outer.Type(new VectorType(scalar, lanes)));
            }
        }
        names.put("zeros", new Outer.Builtin("zeros"));
        return names;
    }

    private static void define(Stmt statement, Map<String, Outer> names) {
        if (statement instanceof Stmt.Function function) {
            names.put(function.name().name(), new Outer.Function(function.function(), names::get));
        } else if (statement instanceof Stmt.Declare declare && declare.target() instanceof Stmt.Single name) {
            Outer value = declare.value() instanceof Expr.IntLiteral literal
                    ? new Outer.Int(literal.value())
                    : new Outer.Unsupported("a list");
            names.put(name.name(), declare.binding() == Stmt.Binding.VAR ? new Outer.Variable() : value);
        }
    }
}
