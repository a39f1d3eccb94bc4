package org.gleba.interop.ir.emit;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.pass.Structuring;

/** The part of a kernel that is written alike for all languages: its variables and its statements. */
public final class Body {
    private final Kernel kernel;
    private final Dialect dialect;
    private final Types types;
    private final LaunchLayout layout;
    private final Scope scope = new Scope();
    private final ExpressionWriter expressions;

    /** The statements read each axis's thread count from a variable named by {@link ExpressionWriter#threads}. */
    public Body(Kernel kernel, Dialect dialect, Helpers helpers) {
        this.kernel = kernel;
        this.dialect = dialect;
        types = new Types(dialect);
        layout = new LaunchLayout(kernel);
        expressions = new ExpressionWriter(dialect, helpers, scope, layout);
    }

    public LaunchLayout layout() {
        return layout;
    }

    public Scope scope() {
        return scope;
    }

    public ExpressionWriter expressions() {
        return expressions;
    }

    /** Called once, when the scope has the parameters' names. */
    public void write(Accesses accesses) {
        if (!layout.cooperative()) {
            for (int axis = 0; axis < layout.axes(); axis++) {
                // Unsigned, because the last block may reach past the greatest i32.
                Code count = types.convert(Code.primary(ExpressionWriter.threads(axis)), Scalar.I32, Scalar.U32);
                Code surplus =
                        expressions.unsignedPosition(Coordinate.GLOBAL_ID, axis).infix(">=", count);
                scope.line("if (" + surplus + ") return;");
            }
        }
        List<Stmt> statements = dialect.hasGoto() ? kernel.body() : Structuring.apply(kernel);
        new StatementWriter(dialect, scope, expressions, accesses).write(statements);
    }

    /** What was written, in braces, after some opening lines. */
    public String text(List<String> opening) {
        List<String> lines = new ArrayList<>(opening);
        lines.addAll(scope.declarations(types));
        StringBuilder text = new StringBuilder("{\n");
        for (String line : lines) {
            text.append("  ").append(line).append('\n');
        }
        return text.append(scope.body()).append("}\n").toString();
    }
}
