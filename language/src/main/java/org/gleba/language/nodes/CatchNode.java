package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.profiles.BranchProfile;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.ErrorValue;
import org.gleba.language.values.ForeignErrors;
import org.gleba.language.values.GlebaException;
import org.jspecify.annotations.Nullable;

/** {@code try} with {@code catch}. */
final class CatchNode extends StatementNode {
    private final BranchProfile caught = BranchProfile.create();
    private final Fusion fusion;

    @Child
    private StatementNode body;

    @Child
    private @Nullable TargetNode name;

    @Child
    private StatementNode handler;

    CatchNode(Span span, Fusion fusion, StatementNode body, @Nullable TargetNode name, StatementNode handler) {
        super(span);
        this.fusion = fusion;
        this.body = body;
        this.name = name;
        this.handler = handler;
    }

    @Override
    @Nullable
    Object run(VirtualFrame frame) {
        AbstractTruffleException exception;
        try {
            return body.run(frame);
        } catch (AbstractTruffleException e) {
            exception = e;
        } catch (GlebaError | VirtualMachineError e) {
            CompilerDirectives.transferToInterpreter();
            exception = (GlebaException) fail(e);
        }
        caught.enter();
        fusion.forget(frame);
        if (!ForeignErrors.isCatchable(exception)) {
            throw exception;
        }
        if (name != null) {
            name.write(frame, new ErrorValue(exception));
        }
        return handler.run(frame);
    }
}
