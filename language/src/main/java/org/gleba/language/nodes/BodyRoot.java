package org.gleba.language.nodes;

import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.frame.FrameDescriptor;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.SourceSection;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.values.Nil;
import org.jspecify.annotations.Nullable;

/** The body of a function, test or file. */
final class BodyRoot extends RootNode {
    private final String label;

    @Child
    private StatementNode body;

    /** {@code label} names the body in a call stack, and is empty for a file. */
    BodyRoot(TruffleLanguage<?> language, FrameDescriptor frame, String label, StatementNode body) {
        super(language, frame);
        this.label = label;
        this.body = body;
    }

    @Override
    public Object execute(VirtualFrame frame) {
        try {
            Object result = body.run(frame);
            return result == null ? Nil.VALUE : result;
        } catch (GlebaError | VirtualMachineError e) {
            throw body.fail(e);
        }
    }

    String label() {
        return label;
    }

    @Override
    public String getName() {
        return label.isEmpty() ? "<top level>" : label;
    }

    @Override
    public @Nullable SourceSection getSourceSection() {
        return body.getSourceSection();
    }

    @Override
    public String toString() {
        return getName();
    }
}
