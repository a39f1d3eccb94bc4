package org.gleba.interop.cpu;

import static java.lang.classfile.TypeKind.DOUBLE;
import static java.lang.classfile.TypeKind.FLOAT;
import static java.lang.classfile.TypeKind.INT;
import static java.lang.classfile.TypeKind.LONG;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.math.MathFunctions;

/** Writes the code of an operation, other than a comparison, whose operands are on the stack. */
final class Operations {
    private Operations() {}

    /** The type in which {@link #write} takes the operands and gives the result. */
    static Scalar workingType(Op op, Scalar type) {
        return switch (op) {
            case ADD, SUB, MUL, NEG, ABS, MIN, MAX, DIV, REM, HYPOT, COPYSIGN, FMA -> type;
            default -> type.isFloat() ? Scalar.F64 : type;
        };
    }

    static void write(CodeBuilder code, Op op, Scalar type) {
        TypeKind kind = Bytecode.kind(type);
        boolean unsigned = type == Scalar.U32 || type == Scalar.U64;
        switch (op) {
            case ADD -> instruction(code, kind, Opcode.IADD, Opcode.LADD, Opcode.FADD, Opcode.DADD);
            case SUB -> instruction(code, kind, Opcode.ISUB, Opcode.LSUB, Opcode.FSUB, Opcode.DSUB);
            case MUL -> instruction(code, kind, Opcode.IMUL, Opcode.LMUL, Opcode.FMUL, Opcode.DMUL);
            case NEG -> instruction(code, kind, Opcode.INEG, Opcode.LNEG, Opcode.FNEG, Opcode.DNEG);
            case AND -> instruction(code, kind, Opcode.IAND, Opcode.LAND);
            case OR -> instruction(code, kind, Opcode.IOR, Opcode.LOR);
            case XOR -> instruction(code, kind, Opcode.IXOR, Opcode.LXOR);
            case NOT -> {
                Bytecode.constant(code, type, type == Scalar.BOOL ? 1 : -1);
                instruction(code, kind, Opcode.IXOR, Opcode.LXOR);
            }
            case ABS -> {
                if (!unsigned) {
                    call(code, Bytecode.MATH, "abs", op, kind);
                }
            }
            case MIN, MAX -> {
                String name = lowerCase(op) + (unsigned ? "Unsigned" : "");
                call(code, unsigned ? Bytecode.ARITHMETIC : Bytecode.MATH, name, op, kind);
            }
            case DIV, REM -> divide(code, op, kind, unsigned);
            case SHL, SHR -> shift(code, op, type);
            case MUL_HIGH -> multiplyHigh(code, type);
            case POPCOUNT, LEADING_ZEROS -> countBits(code, op, type);
            case COPYSIGN -> call(code, Bytecode.MATH, "copySign", op, kind);
            case HYPOT -> call(code, kind == FLOAT ? Bytecode.ARITHMETIC : Bytecode.MATH, "hypot", op, kind);
            case RSQRT -> call(code, Bytecode.ARITHMETIC, "rsqrt", op, DOUBLE);
            case EXP2, LOG2, ASINH, ACOSH, ATANH, ERF, ERFC, TRUNC, POW ->
                call(code, Bytecode.describe(MathFunctions.class), lowerCase(op), op, DOUBLE);
            default -> call(code, Bytecode.MATH, lowerCase(op), op, kind);
        }
        Bytecode.wrap(code, type);
    }

    private static void divide(CodeBuilder code, Op op, TypeKind kind, boolean unsigned) {
        if (unsigned) {
            call(code, Bytecode.box(kind), op == Op.DIV ? "divideUnsigned" : "remainderUnsigned", op, kind);
        } else if (op == Op.DIV) {
            instruction(code, kind, Opcode.IDIV, Opcode.LDIV, Opcode.FDIV, Opcode.DDIV);
        } else {
            instruction(code, kind, Opcode.IREM, Opcode.LREM, Opcode.FREM, Opcode.DREM);
        }
    }

    private static void shift(CodeBuilder code, Op op, Scalar type) {
        TypeKind kind = Bytecode.kind(type);
        code.conversion(kind, INT);
        if (type.width() < Integer.SIZE) {
            code.loadConstant(type.width() - 1).iand();
        }
        if (op == Op.SHL) {
            instruction(code, kind, Opcode.ISHL, Opcode.LSHL);
        } else if (type.isSigned()) {
            instruction(code, kind, Opcode.ISHR, Opcode.LSHR);
        } else {
            instruction(code, kind, Opcode.IUSHR, Opcode.LUSHR);
        }
    }

    private static void multiplyHigh(CodeBuilder code, Scalar type) {
        if (type.width() < Integer.SIZE) {
            code.imul().loadConstant(type.width()).ishr();
        } else {
            TypeKind kind = Bytecode.kind(type);
            String name = type.isSigned() ? "multiplyHigh" : "unsignedMultiplyHigh";
            call(code, kind == LONG ? Bytecode.MATH : Bytecode.ARITHMETIC, name, Op.MUL_HIGH, kind);
        }
    }

    private static void countBits(CodeBuilder code, Op op, Scalar type) {
        TypeKind kind = Bytecode.kind(type);
        Bytecode.wrap(code, type.unsigned());
        Bytecode.call(code, Bytecode.box(kind), op == Op.POPCOUNT ? "bitCount" : "numberOfLeadingZeros", INT, kind);
        if (op == Op.LEADING_ZEROS && type.width() < Integer.SIZE) {
            code.loadConstant(Integer.SIZE - type.width()).isub();
        }
        code.conversion(INT, kind);
    }

    /** {@code opcodes} are for int, long, float and double. */
    private static void instruction(CodeBuilder code, TypeKind kind, Opcode... opcodes) {
        code.with(
                OperatorInstruction.of(opcodes[List.of(INT, LONG, FLOAT, DOUBLE).indexOf(kind)]));
    }

    private static void call(CodeBuilder code, ClassDesc owner, String name, Op op, TypeKind kind) {
        TypeKind[] parameters = new TypeKind[op.arity()];
        Arrays.fill(parameters, kind);
        Bytecode.call(code, owner, name, kind, parameters);
    }

    private static String lowerCase(Op op) {
        return op.name().toLowerCase(Locale.ROOT);
    }
}
