package org.gleba.language.nodes;

import com.oracle.truffle.api.dsl.Fallback;
import com.oracle.truffle.api.dsl.Specialization;
import com.oracle.truffle.api.frame.VirtualFrame;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.syntax.Span;

/** The operators that compute. */
abstract class ArithmeticNode extends BinaryNode {
    final MachineOperation operation;

    ArithmeticNode(Span span, BinaryOperator operator) {
        super(span, operator);
        this.operation = MachineOperation.of(operator);
    }

    @Specialization(guards = "operation.givesLong(a, b)")
    long ints(long a, long b) {
        return operation.onLongs(a, b);
    }

    @Specialization(guards = "operation.givesQuotient(a, b)")
    double quotient(long a, long b) {
        return (double) a / b;
    }

    @Specialization(guards = "operation.givesDouble(a, b)")
    double floats(double a, double b) {
        return operation.onDoubles(a, b);
    }

    @Specialization(guards = "operation.givesDouble(real(a), b)")
    double intAndFloat(long a, double b) {
        return operation.onDoubles(real(a), b);
    }

    @Specialization(guards = "operation.givesDouble(a, real(b))")
    double floatAndInt(double a, long b) {
        return operation.onDoubles(a, real(b));
    }

    @Fallback
    Object other(VirtualFrame frame, Object a, Object b) {
        return general(frame, a, b);
    }

    static double real(long value) {
        return (double) value;
    }
}
