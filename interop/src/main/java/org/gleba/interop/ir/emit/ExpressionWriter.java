package org.gleba.interop.ir.emit;

import java.util.List;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Apply;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.emit.Code.Level;

/** Spells expressions. A number always has exactly its IR type in C, so that overloads resolve as they should. */
public final class ExpressionWriter {
    /** Deeper parts go into variables, which keeps far from the compilers' limit of 256 open brackets. */
    private static final int MAX_DEPTH = 24;

    private final Dialect dialect;
    private final Types types;
    private final Helpers helpers;
    private final Scope scope;
    private final LaunchLayout layout;
    private int depth;

    ExpressionWriter(Dialect dialect, Helpers helpers, Scope scope, LaunchLayout layout) {
        this.dialect = dialect;
        this.types = new Types(dialect);
        this.helpers = helpers;
        this.scope = scope;
        this.layout = layout;
    }

    /** The parameter that holds the thread count of an axis. */
    public static String threads(int axis) {
        return "threads_" + "xyz".charAt(axis);
    }

    /** May first add lines to the scope. */
    public Code write(Expr expression) {
        if (expression instanceof Expr.Const constant) {
            return types.literal(constant.type(), constant.bits());
        } else if (expression instanceof Expr.Var variable) {
            return scope.variable(variable);
        } else if (expression instanceof Expr.Position position) {
            return position.coordinate() == Coordinate.GLOBAL_SIZE
                    ? Code.primary(threads(position.axis()))
                    : types.convert(unsignedPosition(position.coordinate(), position.axis()), Scalar.U32, Scalar.I32);
        }
        int outer = depth;
        boolean tooDeep = depth >= MAX_DEPTH;
        depth = tooDeep ? 0 : depth + 1;
        Code code = compound(expression);
        depth = outer;
        if (!tooDeep) {
            return code;
        }
        Code part = scope.temporary("part", expression.type());
        scope.assign(part, code);
        return part;
    }

    Code unsignedPosition(Coordinate coordinate, int axis) {
        String text = dialect.position(coordinate, axis, layout.needsOrigin());
        return new Code(text, text.contains(" ") ? Level.SUM : Level.UNARY);
    }

    private Code compound(Expr expression) {
        if (expression instanceof Apply apply) {
            Scalar type = apply.operands().getFirst().type();
            if (dialect.spellsFusion() && type.isFloat()) {
                apply = Fusion.of(apply);
            }
            if (!dialect.hasOperator(apply.op(), type)) {
                return standIn(apply, type);
            } else if (apply.op().isComparison()) {
                return infix(apply, comparison(apply.op()));
            }
            return type == Scalar.BOOL ? logic(apply) : type.isFloat() ? real(apply) : integer(apply);
        } else if (expression instanceof Expr.Cast cast) {
            return cast(write(cast.value()), cast.value().type(), cast.type());
        } else if (expression instanceof Expr.Bitcast bitcast) {
            return types.reinterpret(write(bitcast.value()), bitcast.value().type(), bitcast.type());
        }
        Expr.Select select = (Expr.Select) expression;
        return write(select.condition()).choose(write(select.ifTrue()), write(select.ifFalse()));
    }

    private Code standIn(Apply apply, Scalar type) {
        Code[] arguments = new Code[apply.operands().size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = operand(apply, i);
        }
        return Code.call(dialect.function(apply.op(), Types.promoted(type)), arguments);
    }

    private Code cast(Code value, Scalar from, Scalar to) {
        if (from == to) {
            return value;
        } else if (to == Scalar.BOOL) {
            Code zero = types.literal(from, 0);
            return dialect.hasOperator(Op.NE, from)
                    ? value.infix("!=", zero)
                    : Code.call(dialect.function(Op.NE, from), value, zero);
        } else if (from.isHalf() || to.isHalf() || (from.isFloat() && to.isInteger())) {
            return Code.call(helpers.conversion(from, to), value);
        }
        return types.convert(value, from, to);
    }

    private static String comparison(Op op) {
        return switch (op) {
            case EQ -> "==";
            case NE -> "!=";
            case LT -> "<";
            default -> "<=";
        };
    }

    private Code logic(Apply apply) {
        return switch (apply.op()) {
            case AND -> infix(apply, "&&");
            case OR -> infix(apply, "||");
            case XOR -> infix(apply, "!=");
            default -> operand(apply, 0).prefix("!");
        };
    }

    private Code real(Apply apply) {
        return switch (apply.op()) {
            case ADD -> infix(apply, "+");
            case SUB -> infix(apply, "-");
            case MUL -> infix(apply, "*");
            case DIV -> infix(apply, "/");
            case NEG -> operand(apply, 0).prefix("-");
            case MIN, MAX -> call(helpers.extremum(apply.op(), apply.type()), apply, apply.type());
            default -> call(dialect.function(apply.op(), apply.type()), apply, apply.type());
        };
    }

    private Code integer(Apply apply) {
        Scalar type = apply.type();
        Scalar promoted = Types.promoted(type);
        return switch (apply.op()) {
            case DIV -> narrow(infix(apply, "/"), type);
            case REM -> narrow(infix(apply, "%"), type);
            case AND -> narrow(infix(apply, "&"), type);
            case OR -> narrow(infix(apply, "|"), type);
            case XOR -> narrow(infix(apply, "^"), type);
            case NOT -> narrow(operand(apply, 0).prefix("~"), type);
            case SHR -> narrow(operand(apply, 0).infix(">>", shiftCount(apply)), type);
            case ABS -> type.isSigned() ? call(helpers.absolute(type), apply, type) : operand(apply, 0);
            case MIN, MAX -> narrow(call(dialect.function(apply.op(), promoted), apply, promoted), type);
            case MUL_HIGH -> highProduct(apply);
            case POPCOUNT, LEADING_ZEROS -> bitCount(apply);
            default -> types.convert(wrapping(apply), promoted.unsigned(), type);
        };
    }

    /** Signed overflow is undefined in C, so whatever can overflow is done on an unsigned type of 32 or 64 bits. */
    private Code wrapping(Apply apply) {
        List<Expr> operands = apply.operands();
        Code first = unsigned(operands.getFirst());
        return switch (apply.op()) {
            case ADD -> first.infix("+", unsigned(operands.get(1)));
            case SUB -> first.infix("-", unsigned(operands.get(1)));
            case MUL -> first.infix("*", unsigned(operands.get(1)));
            case SHL -> first.infix("<<", shiftCount(apply));
            default -> first.prefix("-");
        };
    }

    /** An integer as an operand of {@link #wrapping}: only as many low bits as its own type has mean anything. */
    public Code unsigned(Expr expression) {
        Scalar word = Types.promoted(expression.type()).unsigned();
        if (expression instanceof Expr.Const constant && constant.bits() >= 0) {
            return types.literal(word, constant.bits());
        } else if (expression instanceof Expr.Position position && position.coordinate() != Coordinate.GLOBAL_SIZE) {
            return unsignedPosition(position.coordinate(), position.axis());
        } else if (expression instanceof Apply apply && wraps(apply.op()) && depth < MAX_DEPTH) {
            depth++;
            Code code = wrapping(apply);
            depth--;
            return code;
        }
        return types.convert(write(expression), expression.type(), word);
    }

    private static boolean wraps(Op op) {
        return op == Op.ADD || op == Op.SUB || op == Op.MUL || op == Op.NEG || op == Op.SHL;
    }

    private Code shiftCount(Apply shift) {
        int mask = shift.type().width() - 1;
        return shift.operands().get(1) instanceof Expr.Const count
                ? types.literal(Scalar.I32, count.bits() & mask)
                : dialect.shiftCount(operand(shift, 1), shift.type()).infix("&", types.literal(Scalar.I32, mask));
    }

    private Code highProduct(Apply apply) {
        Scalar type = apply.type();
        Scalar promoted = Types.promoted(type);
        if (promoted == type) {
            return call(dialect.function(Op.MUL_HIGH, type), apply, type);
        }
        Code product = types.convert(operand(apply, 0), type, promoted).infix("*", operand(apply, 1));
        return narrow(product.infix(">>", types.literal(Scalar.I32, type.width())), type);
    }

    private Code bitCount(Apply apply) {
        Scalar type = apply.type();
        Scalar word = Types.promoted(type).unsigned();
        Code bits = types.convert(types.convert(operand(apply, 0), type, type.unsigned()), type.unsigned(), word);
        Code count = Code.call(dialect.function(apply.op(), word), bits);
        if (apply.op() == Op.LEADING_ZEROS && word.width() > type.width()) {
            count = count.infix("-", types.literal(Scalar.I32, word.width() - type.width()));
        }
        return dialect.cast(count, word, type);
    }

    private Code narrow(Code value, Scalar type) {
        return types.convert(value, Types.promoted(type), type);
    }

    private Code infix(Apply apply, String operator) {
        return operand(apply, 0).infix(operator, operand(apply, 1));
    }

    private Code call(String function, Apply apply, Scalar parameterType) {
        Code[] arguments = new Code[apply.operands().size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = types.convert(operand(apply, i), apply.type(), parameterType);
        }
        return Code.call(function, arguments);
    }

    private Code operand(Apply apply, int index) {
        return write(apply.operands().get(index));
    }
}
