package org.gleba.interop.ir.pass;

import java.util.Map;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Trees;

/** The {@link Verifier}'s rules for expressions. */
final class ExpressionRules {
    private final Map<Integer, Scalar> variables;

    /** {@code variables} has the type of each variable that has been assigned so far. */
    ExpressionRules(Map<Integer, Scalar> variables) {
        this.variables = variables;
    }

    static void require(boolean holds, String problem, Object subject) {
        if (!holds) {
            throw new IllegalStateException("invalid IR: " + problem + ": " + subject);
        }
    }

    static void requireType(Scalar type, Expr expression) {
        if (expression.type() != type) {
            require(false, "expected " + type, expression);
        }
    }

    void check(Expr expression) {
        for (Expr operand : Trees.operands(expression)) {
            check(operand);
        }
        Scalar type = expression.type();
        switch (expression) {
            case Expr.Const constant -> {
                long bits = constant.bits();
                require(bits == (type == Scalar.BOOL ? bits & 1 : type.wrap(bits)), "stray bits", constant);
            }
            case Var variable -> {
                require(variables.containsKey(variable.id()), "read before it is assigned", variable);
                require(variables.get(variable.id()) == type, "a variable with two types", variable);
            }
            case Expr.Position position -> require(position.axis() >= 0 && position.axis() < 3, "no axis", position);
            case Expr.Apply apply -> apply(apply);
            case Expr.Cast cast -> {
                Scalar from = cast.value().type();
                boolean direct = from == Scalar.F32 || type == Scalar.F32 || !(from.isHalf() || type.isHalf());
                require(direct, "a 16-bit float converts only to and from f32", cast);
            }
            case Expr.Bitcast bitcast -> {
                Scalar from = bitcast.value().type();
                require(from.size() == type.size(), "a bitcast between sizes", bitcast);
                require(from != Scalar.BOOL && type != Scalar.BOOL, "a bitcast of a bool", bitcast);
            }
            case Expr.Select select -> {
                requireType(Scalar.BOOL, select.condition());
                requireType(type, select.ifTrue());
                requireType(type, select.ifFalse());
            }
        }
    }

    private static void apply(Expr.Apply apply) {
        Op op = apply.op();
        require(apply.operands().size() == op.arity(), "a wrong number of operands", apply);
        Scalar type = apply.operands().getFirst().type();
        require(op.accepts(type), "an operation on the wrong type", apply);
        for (Expr operand : apply.operands()) {
            requireType(type, operand);
        }
        requireType(op.isComparison() ? Scalar.BOOL : type, apply);
    }
}
