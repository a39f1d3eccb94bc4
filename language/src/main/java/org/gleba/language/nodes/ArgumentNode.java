package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** The argument of a parameter, or its default. */
final class ArgumentNode extends ExpressionNode {
    private final int position;

    @Child
    private @Nullable ExpressionNode otherwise;

    ArgumentNode(Span span, int position, @Nullable ExpressionNode otherwise) {
        super(span);
        this.position = position;
        this.otherwise = otherwise;
    }

    @Override
    Object execute(VirtualFrame frame) {
        Object argument = frame.getArguments()[position + 1];
        return otherwise != null && argument == null ? otherwise.execute(frame) : argument;
    }
}
