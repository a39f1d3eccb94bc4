package org.gleba.language.arrays;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Target;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Conversions;
import org.gleba.interop.ir.build.Value;
import org.gleba.interop.ir.build.Variable;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Bits;
import org.jspecify.annotations.Nullable;

/**
 * A typed element-wise expression without its data. A {@link FusionSite} gives the same object whenever it meets the
 * same operands again, so what is built from a formula is found by identity.
 */
abstract sealed class Formula {
    final DType dtype;

    /** How many buffers it names, launch values it takes and operations it does. */
    final int inputs;

    final int values;
    final int steps;

    private Formula(DType dtype, int inputs, int values, int steps) {
        this.dtype = dtype;
        this.inputs = inputs;
        this.values = values;
        this.steps = steps;
    }

    /** Hands out a kernel's elements and launch values, in the order in which a formula names them. */
    interface Source {
        Value element(DType type);

        Value value(DType type);
    }

    abstract Value emit(Builder builder, Source source);

    abstract boolean isSame(Formula other);

    /** An element of a buffer. */
    static final class Input extends Formula {
        Input(DType dtype) {
            super(dtype, 1, 0, 0);
        }

        @Override
        Value emit(Builder builder, Source source) {
            return source.element(dtype);
        }

        @Override
        boolean isSame(Formula other) {
            return other instanceof Input && other.dtype.equals(dtype);
        }
    }

    /** A host value that each launch passes. */
    static final class Passed extends Formula {
        Passed(DType dtype) {
            super(dtype, 0, dtype instanceof Scalar ? 1 : Bits.leafCount(dtype), 0);
        }

        @Override
        Value emit(Builder builder, Source source) {
            return source.value(dtype);
        }

        @Override
        boolean isSame(Formula other) {
            return other instanceof Passed && other.dtype.equals(dtype);
        }
    }

    /** An int that is compiled in. */
    static final class Literal extends Formula {
        final long number;

        Literal(long number) {
            super(Scalar.I32, 0, 0, 0);
            this.number = number;
        }

        @Override
        Value emit(Builder builder, Source source) {
            return Value.of(number);
        }

        @Override
        boolean isSame(Formula other) {
            return other instanceof Literal literal && literal.number == number;
        }
    }

    /** An operation on other formulas. */
    static final class Step extends Formula {
        private static final int MOST_FUNCTIONS = 16;

        private final Operation operation;
        private final Formula[] operands;
        private final @Nullable Span place;
        private final Recent<FusedFunction> functions = new Recent<>(MOST_FUNCTIONS);

        private Step(
                DType dtype,
                int inputs,
                int values,
                int steps,
                Operation operation,
                Formula[] operands,
                @Nullable Span place) {
            super(dtype, inputs, values, steps);
            this.operation = operation;
            this.operands = operands;
            this.place = place;
        }

        /** Finds the result's type, or the error, by generating this one step's code. */
        static Step of(Operation operation, Formula[] operands, @Nullable Span place, Target target) {
            Builder scratch = new Builder("", target);
            List<Value> samples = new ArrayList<>();
            int inputs = 0;
            int values = 0;
            int steps = 1;
            for (Formula operand : operands) {
                samples.add(
                        operand instanceof Literal literal
                                ? Value.of(literal.number)
                                : Variable.declare(scratch, "", operand.dtype).read());
                inputs += operand.inputs;
                values += operand.values;
                steps += operand.steps;
            }
            DType dtype = operation.apply(scratch, samples, place).type();
            return new Step(dtype, inputs, values, steps, operation, operands, place);
        }

        boolean is(Operation wanted, Formula[] given) {
            if (given.length != operands.length) {
                return false;
            }
            for (int i = 0; i < given.length; i++) {
                if (!operands[i].isSame(given[i])) {
                    return false;
                }
            }
            return operation.covers(wanted);
        }

        /** {@code sources} has, for each buffer that this names, the number of the input that holds it. */
        FusedFunction function(int[] sources, DType result) {
            for (FusedFunction known : functions.items()) {
                if (known.is(sources, result)) {
                    return known;
                }
            }
            return functions.add(new FusedFunction(this, sources, result));
        }

        void collectValueTypes(List<Scalar> types) {
            for (Formula operand : operands) {
                if (operand instanceof Step step) {
                    step.collectValueTypes(types);
                } else if (operand instanceof Passed) {
                    operand.dtype.leaves().forEach(leaf -> types.add(leaf.type()));
                }
            }
        }

        @Override
        Value emit(Builder builder, Source source) {
            List<Value> arguments = new ArrayList<>();
            for (Formula operand : operands) {
                arguments.add(operand.emit(builder, source));
            }
            return Conversions.settle(operation.apply(builder, arguments, place));
        }

        @Override
        boolean isSame(Formula other) {
            return other == this;
        }
    }
}
