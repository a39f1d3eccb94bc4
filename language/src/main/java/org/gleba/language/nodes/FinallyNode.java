package org.gleba.language.nodes;

import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.profiles.BranchProfile;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.GlebaException;
import org.jspecify.annotations.Nullable;

/** Runs a cleanup however the body ends. A jump out of the cleanup wins over an error, as in Python, but not over a skip. */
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
        Object laterJump = cleanup.run(frame);
        if (laterJump != null && !(failure instanceof GlebaException own && own.isSkip())) {
            return laterJump;
        }
        if (failure != null) {
            throw failure instanceof AbstractTruffleException guest ? guest : fail(failure);
        }
        return jump;
    }
}
