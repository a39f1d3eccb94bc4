package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.values.Arithmetic;
import org.gleba.language.values.Numbers;

/** The cases of an operator that the processor gets right by itself: no overflow, and no error. */
class MachineOperation {
    static MachineOperation of(BinaryOperator operator) {
        return switch (operator) {
            case ADD -> new Add();
            case SUBTRACT -> new Subtract();
            case MULTIPLY -> new Multiply();
            case DIVIDE -> new Divide();
            case FLOOR_DIVIDE -> new FloorDivide();
            case MODULO -> new Modulo();
            case POWER -> new Power();
            case SHIFT_LEFT, SHIFT_RIGHT -> new Shift(operator == BinaryOperator.SHIFT_LEFT);
            case BIT_AND, BIT_OR, BIT_XOR -> new Bitwise(operator);
            default -> new MachineOperation();
        };
    }

    boolean givesLong(long a, long b) {
        return false;
    }

    long onLongs(long a, long b) {
        throw CompilerDirectives.shouldNotReachHere();
    }

    boolean givesQuotient(long a, long b) {
        return false;
    }

    boolean givesDouble(double a, double b) {
        return false;
    }

    double onDoubles(double a, double b) {
        throw CompilerDirectives.shouldNotReachHere();
    }

    private abstract static class Total extends MachineOperation {
        @Override
        final boolean givesDouble(double a, double b) {
            return true;
        }
    }

    private abstract static class Dividing extends MachineOperation {
        @Override
        final boolean givesDouble(double a, double b) {
            return b != 0;
        }
    }

    private static final class Add extends Total {
        @Override
        boolean givesLong(long a, long b) {
            long sum = a + b;
            return ((a ^ sum) & (b ^ sum)) >= 0;
        }

        @Override
        long onLongs(long a, long b) {
            return a + b;
        }

        @Override
        double onDoubles(double a, double b) {
            return a + b;
        }
    }

    private static final class Subtract extends Total {
        @Override
        boolean givesLong(long a, long b) {
            return ((a ^ b) & (a ^ (a - b))) >= 0;
        }

        @Override
        long onLongs(long a, long b) {
            return a - b;
        }

        @Override
        double onDoubles(double a, double b) {
            return a - b;
        }
    }

    private static final class Multiply extends Total {
        @Override
        boolean givesLong(long a, long b) {
            return Math.multiplyHigh(a, b) == (a * b) >> (Long.SIZE - 1);
        }

        @Override
        long onLongs(long a, long b) {
            return a * b;
        }

        @Override
        double onDoubles(double a, double b) {
            return a * b;
        }
    }

    private static final class Divide extends Dividing {
        @Override
        boolean givesQuotient(long a, long b) {
            return b != 0 && Numbers.isExactDouble(a) && Numbers.isExactDouble(b);
        }

        @Override
        double onDoubles(double a, double b) {
            return a / b;
        }
    }

    private static final class FloorDivide extends Dividing {
        @Override
        boolean givesLong(long a, long b) {
            return b != 0 && a != Long.MIN_VALUE;
        }

        @Override
        long onLongs(long a, long b) {
            return Math.floorDiv(a, b);
        }

        @Override
        double onDoubles(double a, double b) {
            return Arithmetic.floorDivide(a, b);
        }
    }

    private static final class Modulo extends Dividing {
        @Override
        boolean givesLong(long a, long b) {
            return b != 0;
        }

        @Override
        long onLongs(long a, long b) {
            return Math.floorMod(a, b);
        }

        @Override
        double onDoubles(double a, double b) {
            return Arithmetic.modulo(a, b);
        }
    }

    private static final class Power extends MachineOperation {
        @Override
        boolean givesLong(long a, long b) {
            int bits = Long.SIZE - Long.numberOfLeadingZeros(Math.abs(a));
            return b >= 0 && b < Long.SIZE && bits * b < Long.SIZE;
        }

        @Override
        long onLongs(long a, long b) {
            long power = 1;
            for (int i = 0; i < b; i++) {
                power *= a;
            }
            return power;
        }

        @Override
        boolean givesDouble(double a, double b) {
            return b >= 0 || a != 0;
        }

        @Override
        double onDoubles(double a, double b) {
            return Arithmetic.power(a, b);
        }
    }

    private static final class Shift extends MachineOperation {
        private final boolean left;

        Shift(boolean left) {
            this.left = left;
        }

        @Override
        boolean givesLong(long a, long b) {
            return b >= 0 && b < Long.SIZE && (!left || (a << b) >> b == a);
        }

        @Override
        long onLongs(long a, long b) {
            return left ? a << b : a >> b;
        }
    }

    private static final class Bitwise extends MachineOperation {
        private final BinaryOperator operator;

        Bitwise(BinaryOperator operator) {
            this.operator = operator;
        }

        @Override
        boolean givesLong(long a, long b) {
            return true;
        }

        @Override
        long onLongs(long a, long b) {
            if (operator == BinaryOperator.BIT_AND) {
                return a & b;
            }
            return operator == BinaryOperator.BIT_OR ? a | b : a ^ b;
        }
    }
}
