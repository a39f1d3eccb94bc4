package org.gleba.language.arrays;

import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.build.Arithmetic;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Checks;
import org.gleba.interop.ir.build.Conversions;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.build.MathCalls;
import org.gleba.interop.ir.build.Operator;
import org.gleba.interop.ir.build.Promotion;
import org.gleba.interop.ir.build.Value;
import org.gleba.language.kernel.ElementCall;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One step of an element-wise expression. It means what it means in a kernel. */
sealed interface Operation {
    /** {@code place} is where to report a fault. */
    Value apply(Builder builder, List<Value> operands, @Nullable Span place);

    /** Whether the code that this has generated serves for the other too. */
    default boolean covers(Operation other) {
        return equals(other);
    }

    private static Arithmetic arithmetic(Builder builder) {
        return new Arithmetic(builder, new Checks(builder, true));
    }

    record Binary(Operator operator) implements Operation {
        @Override
        public Value apply(Builder builder, List<Value> operands, @Nullable Span place) {
            return arithmetic(builder).binary(operator, operands.getFirst(), operands.getLast(), place);
        }

        @Override
        public boolean covers(Operation other) {
            return other instanceof Binary binary && binary.operator == operator;
        }
    }

    record Unary(UnaryOperator operator) implements Operation {
        @Override
        public Value apply(Builder builder, List<Value> operands, @Nullable Span place) {
            Value operand = operands.getFirst();
            if (operator == UnaryOperator.NOT && HostOperands.element(operand.type()) != Scalar.BOOL) {
                throw new GlebaError(
                        ErrorKind.TYPE, "'not' takes bools, not " + operand.type(), "compare it, as in b == 0");
            }
            return switch (operator) {
                case NEGATE -> arithmetic(builder).negate(operand);
                case INVERT, NOT -> arithmetic(builder).invert(operand);
                case PLUS -> arithmetic(builder).binary(Operator.MULTIPLY, operand, Value.of(1), null);
            };
        }
    }

    /** One of {@link MathCalls}. */
    record Function(String name) implements Operation {
        @Override
        public Value apply(Builder builder, List<Value> operands, @Nullable Span place) {
            return new MathCalls(builder, arithmetic(builder)).call(name, operands, place);
        }
    }

    record Where() implements Operation {
        @Override
        public Value apply(Builder builder, List<Value> operands, @Nullable Span place) {
            Value ifTrue = operands.get(1);
            Value ifFalse = operands.get(2);
            return new Function("where")
                    .apply(
                            builder,
                            List.of(operands.get(0), widened(ifTrue, ifFalse), widened(ifFalse, ifTrue)),
                            place);
        }

        /** A bool beside a number counts as one. */
        private static Value widened(Value value, Value partner) {
            if (value.type() == Scalar.BOOL && partner.type() instanceof Scalar other) {
                return Value.of(Exprs.cast(
                        Promotion.of(Scalar.BOOL, other),
                        Conversions.settle(value).expr()));
            }
            return value;
        }
    }

    /** A call of a dtype. */
    record Construct(DType type) implements Operation {
        @Override
        public Value apply(Builder builder, List<Value> operands, @Nullable Span place) {
            if (operands.size() == 1 && operands.getFirst().type().equals(type)) {
                return operands.getFirst();
            }
            return new Conversions(builder).construct(type, operands);
        }
    }

    /** One lane of a vector. */
    record Lane(int lane) implements Operation {
        @Override
        public Value apply(Builder builder, List<Value> operands, @Nullable Span place) {
            return Value.of(Conversions.settle(operands.getFirst()).leaves().get(lane));
        }
    }

    /** A script's function, which {@code map} was given. */
    record Mapped(ElementCall call) implements Operation {
        @Override
        public Value apply(Builder builder, List<Value> operands, @Nullable Span place) {
            return call.inline(builder, operands, place);
        }

        @Override
        public boolean covers(Operation other) {
            return other instanceof Mapped mapped && call.covers(mapped.call);
        }
    }
}
