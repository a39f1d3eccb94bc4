package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** A statement. Jumps travel as results rather than as exceptions, which are slow where there is no Graal compiler. */
abstract class StatementNode extends LocatedNode {
    static final Object BREAK = new Object();
    static final Object CONTINUE = new Object();

    StatementNode(Span span) {
        super(span);
    }

    /** Null to go on with the next statement; otherwise {@link #BREAK}, {@link #CONTINUE} or the value to return. */
    abstract @Nullable Object run(VirtualFrame frame);
}
