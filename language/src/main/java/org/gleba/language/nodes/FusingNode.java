package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import org.gleba.language.arrays.Deferred;
import org.gleba.language.arrays.FusionSite;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Lease;
import org.jspecify.annotations.Nullable;

/** An expression that may work element by element on buffers, in one kernel with its operands and its parent. */
abstract class FusingNode extends ExpressionNode {
    /** Set if the parent takes a {@link Deferred}. */
    @CompilationFinal
    private @Nullable Fusion parentFusion;

    private boolean literalLast;
    private @Nullable FusionSite site;

    FusingNode(Span span) {
        super(span);
    }

    final void fuseWithParent(Fusion fusion) {
        parentFusion = fusion;
    }

    /** Tells this node of its last operand, which it may compile in if that is written as a number. */
    final FusingNode endingWith(Expr operand) {
        literalLast = operand instanceof Expr.IntLiteral;
        return this;
    }

    final FusionSite site() {
        FusionSite known = site;
        if (known == null) {
            known = new FusionSite(span, literalLast);
            site = known;
        }
        return known;
    }

    /** Turns the result of an operation on buffers into this node's value. */
    final Object deliver(Object result) {
        if (result instanceof Deferred) {
            return parentFusion == null ? Deferred.settle(result) : result;
        }
        Lease.hold(result);
        return result;
    }

    /** Every value that {@link #deliver} gave passes through here. */
    final Object offer(VirtualFrame frame, Object value) {
        return parentFusion == null ? value : parentFusion.keep(frame, value);
    }
}
