package org.gleba.language.nodes;

import com.oracle.truffle.api.dsl.Specialization;
import com.oracle.truffle.api.frame.VirtualFrame;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.RangeValue;

/** {@code start..stop}. */
abstract class RangeNode extends BinaryNode {
    RangeNode(Span span) {
        super(span, BinaryOperator.RANGE);
    }

    @Specialization(rewriteOn = ArithmeticException.class)
    RangeValue ints(long start, long stop) {
        return RangeValue.upTo(start, stop);
    }

    @Specialization(replaces = "ints")
    Object other(VirtualFrame frame, Object start, Object stop) {
        return general(frame, start, stop);
    }
}
