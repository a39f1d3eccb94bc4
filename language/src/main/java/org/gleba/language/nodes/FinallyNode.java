package org.gleba.language.nodes;

import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.profiles.BranchProfile;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.runtime.Supervision;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.ForeignErrors;
import org.jspecify.annotations.Nullable;

/** Runs a cleanup however the body ends. A jump out of the cleanup wins over an error, as in Python, but not over a skip. Nothing that it does wins over an interruption, and a cancellation does not run it. */
final class FinallyNode extends StatementNode {
    private final BranchProfile failed = BranchProfile.create();
    private final Fusion fusion;

    @Child
    private StatementNode body;

    @Child
    private StatementNode cleanup;

    FinallyNode(Span span, Fusion fusion, StatementNode body, StatementNode cleanup) {
        super(span);
        this.fusion = fusion;
        this.body = body;
        this.cleanup = cleanup;
    }

    @Override
    @Nullable
    Object run(VirtualFrame frame) {
        Object jump = null;
        Throwable failure = null;
        try {
            jump = body.run(frame);
        } catch (AbstractTruffleException | GlebaError | VirtualMachineError e) {
            failed.enter();
            fusion.forget(frame);
            failure = e;
        }
        Object laterJump;
        try {
            laterJump = cleanup.run(frame);
        } catch (AbstractTruffleException | GlebaError | VirtualMachineError e) {
            failed.enter();
            if (failure == null || !Supervision.isStop(failure)) {
                throw e;
            }
            laterJump = null;
        }
        if (laterJump != null && !(failure instanceof AbstractTruffleException e && !ForeignErrors.isCatchable(e))) {
            return laterJump;
        }
        if (failure != null) {
            throw failure instanceof AbstractTruffleException guest ? guest : fail(failure);
        }
        return jump;
    }
}
