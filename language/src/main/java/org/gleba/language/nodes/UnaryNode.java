package org.gleba.language.nodes;

import com.oracle.truffle.api.dsl.Fallback;
import com.oracle.truffle.api.dsl.ImportStatic;
import com.oracle.truffle.api.dsl.NodeChild;
import com.oracle.truffle.api.dsl.Specialization;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.UnaryOperator;
import org.gleba.language.values.Operators;

/** A prefix operator. */
@NodeChild(value = "operand", type = ExpressionNode.class)
@ImportStatic({UnaryOperator.class, Long.class})
abstract class UnaryNode extends ExpressionNode {
    final UnaryOperator operator;

    UnaryNode(Span span, UnaryOperator operator) {
        super(span);
        this.operator = operator;
    }

    @Specialization(guards = {"operator == NEGATE", "value != MIN_VALUE"})
    long negateInt(long value) {
        return -value;
    }

    @Specialization(guards = "operator == INVERT")
    long invert(long value) {
        return ~value;
    }

    @Specialization(guards = "operator == NEGATE")
    double negateFloat(double value) {
        return -value;
    }

    @Specialization(guards = "operator == NOT")
    boolean not(boolean value) {
        return !value;
    }

    @Fallback
    Object other(Object value) {
        try {
            return Operators.unary(operator, value);
        } catch (RuntimeException | VirtualMachineError e) {
            throw fail(e);
        }
    }
}
