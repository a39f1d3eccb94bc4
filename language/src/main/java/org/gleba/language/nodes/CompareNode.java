package org.gleba.language.nodes;

import com.oracle.truffle.api.dsl.Fallback;
import com.oracle.truffle.api.dsl.ImportStatic;
import com.oracle.truffle.api.dsl.Specialization;
import com.oracle.truffle.api.frame.VirtualFrame;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Numbers;

/** The six comparisons. */
@ImportStatic(Numbers.class)
abstract class CompareNode extends BinaryNode {
    private final boolean ifLess;
    private final boolean ifEqual;
    private final boolean ifGreater;

    CompareNode(Span span, BinaryOperator operator) {
        super(span, operator);
        boolean differs = operator == BinaryOperator.NOT_EQUAL;
        ifLess = differs || operator == BinaryOperator.LESS || operator == BinaryOperator.LESS_EQUAL;
        ifGreater = differs || operator == BinaryOperator.GREATER || operator == BinaryOperator.GREATER_EQUAL;
        ifEqual = !differs && operator != BinaryOperator.LESS && operator != BinaryOperator.GREATER;
    }

    @Specialization
    boolean ints(long a, long b) {
        if (ifLess == ifGreater) {
            return (a == b) == ifEqual;
        }
        return ifLess ? (ifEqual ? a <= b : a < b) : (ifEqual ? a >= b : a > b);
    }

    @Specialization
    boolean floats(double a, double b) {
        if (ifLess == ifGreater) {
            return (a == b) == ifEqual;
        }
        return ifLess ? (ifEqual ? a <= b : a < b) : (ifEqual ? a >= b : a > b);
    }

    @Specialization(guards = "isExactDouble(a)")
    boolean intAndFloat(long a, double b) {
        return floats((double) a, b);
    }

    @Specialization(guards = "isExactDouble(b)")
    boolean floatAndInt(double a, long b) {
        return floats(a, (double) b);
    }

    @Fallback
    Object other(VirtualFrame frame, Object a, Object b) {
        return general(frame, a, b);
    }
}
