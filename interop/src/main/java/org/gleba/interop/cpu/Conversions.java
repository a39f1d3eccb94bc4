package org.gleba.interop.cpu;

import static java.lang.classfile.TypeKind.DOUBLE;
import static java.lang.classfile.TypeKind.FLOAT;
import static java.lang.classfile.TypeKind.INT;
import static java.lang.classfile.TypeKind.LONG;
import static java.lang.classfile.TypeKind.SHORT;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ConstantDescs;
import org.gleba.interop.ir.Scalar;

/** Writes the code that converts the value on the stack. */
final class Conversions {
    private Conversions() {}

    /** As {@link Scalar#cast}, but not to bool, which is a comparison. */
    static void cast(CodeBuilder code, Scalar from, Scalar to) {
        if (from == to) {
            return;
        }
        if (from == Scalar.F16) {
            code.i2s();
            Bytecode.call(code, ConstantDescs.CD_Float, "float16ToFloat", FLOAT, SHORT);
        } else if (from == Scalar.BF16) {
            code.loadConstant(Short.SIZE).ishl();
            bitcast(code, Scalar.U32, Scalar.F32);
        } else if (to == Scalar.F16) {
            Bytecode.call(code, ConstantDescs.CD_Float, "floatToFloat16", SHORT, FLOAT);
            code.i2c();
        } else if (to == Scalar.BF16) {
            Bytecode.call(code, Bytecode.ARITHMETIC, "toBfloat", INT, FLOAT);
        } else if (from.isFloat() && to.isInteger()) {
            saturate(code, Bytecode.kind(from), to);
        } else if (from == Scalar.U64 && to.isFloat()) {
            String name = to == Scalar.F32 ? "floatOfU64" : "doubleOfU64";
            Bytecode.call(code, Bytecode.ARITHMETIC, name, Bytecode.kind(to), LONG);
        } else if (from == Scalar.U32 && Bytecode.kind(to) != INT) {
            code.i2l().loadConstant(Scalar.U32.max()).land().conversion(LONG, Bytecode.kind(to));
        } else {
            code.conversion(Bytecode.kind(from), Bytecode.kind(to));
            Bytecode.wrap(code, to);
        }
    }

    static void bitcast(CodeBuilder code, Scalar from, Scalar to) {
        if (from == to) {
            return;
        }
        if (from == Scalar.F32) {
            Bytecode.call(code, ConstantDescs.CD_Float, "floatToRawIntBits", INT, FLOAT);
        } else if (from == Scalar.F64) {
            Bytecode.call(code, ConstantDescs.CD_Double, "doubleToRawLongBits", LONG, DOUBLE);
        } else if (to == Scalar.F32) {
            Bytecode.call(code, ConstantDescs.CD_Float, "intBitsToFloat", FLOAT, INT);
        } else if (to == Scalar.F64) {
            Bytecode.call(code, ConstantDescs.CD_Double, "longBitsToDouble", DOUBLE, LONG);
        } else {
            Bytecode.wrap(code, to);
        }
    }

    /** The JVM's own conversions saturate and give 0 for NaN, so only other ranges need more. */
    private static void saturate(CodeBuilder code, TypeKind from, Scalar to) {
        switch (to) {
            case I32, I64 -> code.conversion(from, Bytecode.kind(to));
            case U64 -> {
                code.conversion(from, DOUBLE);
                Bytecode.call(code, Bytecode.ARITHMETIC, "toU64", LONG, DOUBLE);
            }
            default -> {
                Scalar wide = to == Scalar.U32 ? Scalar.I64 : Scalar.I32;
                TypeKind kind = Bytecode.kind(wide);
                code.conversion(from, kind);
                Bytecode.constant(code, wide, to.min());
                Bytecode.call(code, Bytecode.MATH, "max", kind, kind, kind);
                Bytecode.constant(code, wide, to.max());
                Bytecode.call(code, Bytecode.MATH, "min", kind, kind, kind);
                code.conversion(kind, INT);
            }
        }
    }
}
