package org.gleba.interop.cpu;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.build.Exprs;

/** Writes the code of expressions, as values or as jumps. */
final class ExpressionWriter {
    private final CodeBuilder code;
    private final Locals locals;

    ExpressionWriter(CodeBuilder code, Locals locals) {
        this.code = code;
        this.locals = locals;
    }

    void push(Expr expression) {
        switch (expression) {
            case Expr.Const constant -> Bytecode.constant(code, constant.type(), constant.bits());
            case Var variable -> locals.load(variable);
            case Expr.Position position -> code.iload(locals.position(position.coordinate(), position.axis()));
            case Expr.Select select -> choose(select.condition(), select.ifTrue(), select.ifFalse());
            case Expr.Apply apply -> apply(apply);
            case Expr.Cast cast
            when cast.type() == Scalar.BOOL ->
                push(Exprs.apply(
                        Op.NE, cast.value(), new Expr.Const(cast.value().type(), 0)));
            case Expr.Cast cast -> pushAs(cast.type(), cast.value());
            case Expr.Bitcast bitcast -> {
                push(bitcast.value());
                Conversions.bitcast(code, bitcast.value().type(), bitcast.type());
            }
        }
    }

    void assign(Var variable, Expr value) {
        push(value);
        locals.store(variable);
    }

    /** An expression that keeps the present value of the given one. */
    Expr hold(Expr value) {
        if (value instanceof Expr.Const) {
            return value;
        }
        Var held = locals.temporary(value.type());
        assign(held, value);
        return held;
    }

    /** Jumps if the condition is as {@code wanted}, and otherwise goes on. */
    void jump(Expr condition, boolean wanted, Label target) {
        if (condition instanceof Expr.Apply apply && apply.op().isComparison()) {
            compare(apply, wanted, target);
        } else if (condition instanceof Expr.Apply apply && apply.op() == Op.NOT) {
            jump(apply.operands().getFirst(), !wanted, target);
        } else if (condition instanceof Expr.Apply apply && (apply.op() == Op.AND || apply.op() == Op.OR)) {
            boolean decisive = apply.op() == Op.OR;
            Label past = code.newLabel();
            jump(apply.operands().getFirst(), decisive, decisive == wanted ? target : past);
            jump(apply.operands().getLast(), wanted, target);
            code.labelBinding(past);
        } else {
            push(condition);
            code.branch(wanted ? Opcode.IFNE : Opcode.IFEQ, target);
        }
    }

    private void pushAs(Scalar type, Expr value) {
        push(value);
        Conversions.cast(code, value.type(), type);
    }

    private void apply(Expr.Apply apply) {
        if (apply.op().isComparison()) {
            choose(apply, Exprs.TRUE, Exprs.FALSE);
            return;
        }
        Scalar working = Operations.workingType(apply.op(), apply.type());
        for (Expr operand : apply.operands()) {
            pushAs(working, operand);
        }
        Operations.write(code, apply.op(), working);
        Conversions.cast(code, working, apply.type());
    }

    private void choose(Expr condition, Expr ifTrue, Expr ifFalse) {
        Label otherwise = code.newLabel();
        Label end = code.newLabel();
        jump(condition, false, otherwise);
        push(ifTrue);
        code.goto_(end).labelBinding(otherwise);
        push(ifFalse);
        code.labelBinding(end);
    }

    private void compare(Expr.Apply comparison, boolean wanted, Label target) {
        Scalar type = comparison.operands().getFirst().type();
        TypeKind kind = Bytecode.kind(type);
        Op op = comparison.op();
        push(comparison.operands().getFirst());
        push(comparison.operands().getLast());
        if ((type == Scalar.U32 || type == Scalar.U64) && (op == Op.LT || op == Op.LE)) {
            Bytecode.call(code, Bytecode.box(kind), "compareUnsigned", TypeKind.INT, kind, kind);
            code.iconst_0();
        } else if (kind != TypeKind.INT) {
            // With a NaN these give "greater", for which only NE holds.
            Opcode opcode = kind == TypeKind.LONG ? Opcode.LCMP : kind == TypeKind.FLOAT ? Opcode.FCMPG : Opcode.DCMPG;
            code.with(OperatorInstruction.of(opcode)).iconst_0();
        }
        Opcode branch = switch (op) {
            case LT -> wanted ? Opcode.IF_ICMPLT : Opcode.IF_ICMPGE;
            case LE -> wanted ? Opcode.IF_ICMPLE : Opcode.IF_ICMPGT;
            default -> wanted == (op == Op.EQ) ? Opcode.IF_ICMPEQ : Opcode.IF_ICMPNE;
        };
        code.branch(branch, target);
    }
}
