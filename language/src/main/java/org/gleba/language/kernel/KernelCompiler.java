package org.gleba.language.kernel;

import java.util.List;
import org.gleba.interop.error.StackRoom;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Program;
import org.gleba.interop.ir.Site;
import org.gleba.interop.ir.Target;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.build.LocalArray;
import org.gleba.interop.ir.build.Tidy;
import org.gleba.interop.ir.pass.Uniformity;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.Stmt;

/** Compiles a kernel's syntax tree to the IR, for one set of argument types and one kind of device. */
public final class KernelCompiler {
    private KernelCompiler() {}

    /**
     * Compiles a kernel.
     *
     * @param arguments one for each parameter, already checked against the {@link KernelSignature}
     * @throws SourceError of kind {@code compile}, at the first thing that a device cannot do
     */
    public static Program compile(Stmt.Kernel syntax, Outer.Scope outer, List<Argument> arguments, Target target) {
        StackRoom.require();
        Compilation unit = new Compilation(new Builder(syntax.name().name(), target), !syntax.unchecked());
        Builder builder = unit.builder;
        var body = builder.capture(() -> Flow.completes(() -> unit.flow.block(label -> {
            Scope scope = Scope.within(outer).inFunction(new Scope.Exit(label, null));
            KernelParameters.bind(unit, syntax, arguments, scope);
            unit.statements.run(syntax.body(), scope);
        })));

        Span span = syntax.name().span();
        boolean wholeBlocks = unit.builtins.threadsMeet();
        List<LocalArray> shared = unit.declarations.sharedArrays();
        if (!shared.isEmpty() && !(syntax.unchecked() && wholeBlocks)) {
            if (!syntax.unchecked()) {
                shared.forEach(array -> array.clear(builder));
            }
            builder.barrier(builder.site(new Site.Meeting(span, "shared")));
        }
        builder.when(shared.isEmpty() || wholeBlocks ? Exprs.TRUE : wasAskedFor(), () -> builder.addAll(body));

        Program rough = builder.finish(wholeBlocks);
        Kernel kernel = rough.kernel().withBody(Tidy.apply(rough.kernel().body()));
        if (Tidy.depth(kernel.body()) > Limits.MAX_BRANCH_DEPTH) {
            throw Limits.tooDeep(span);
        }
        Declarations.requireSharedRoom(kernel.bytesIn(Memory.Space.SHARED), target, span);
        if (wholeBlocks) {
            requireUniformMeetings(kernel, rough.sites());
        }
        return new Program(kernel, rough.sites(), wholeBlocks);
    }

    /** Whether this thread is one of those asked for, rather than one that fills up the last block. */
    private static Expr wasAskedFor() {
        Expr inside = Exprs.TRUE;
        for (int axis = 0; axis < 3; axis++) {
            Expr id = Exprs.position(Expr.Coordinate.GLOBAL_ID, axis);
            inside = Exprs.and(inside, Exprs.apply(Op.LT, id, Exprs.position(Expr.Coordinate.GLOBAL_SIZE, axis)));
        }
        return inside;
    }

    private static void requireUniformMeetings(Kernel kernel, List<Site> sites) {
        Integer site = Uniformity.of(kernel).firstDivergentSite();
        if (site != null && sites.get(site) instanceof Site.Meeting(Span span, String function)) {
            throw Errors.at(
                    span,
                    "only some of a block's threads may reach this " + function,
                    "move it out of any if or loop, and before any return, break or continue, that differs between"
                            + " threads");
        }
    }
}
