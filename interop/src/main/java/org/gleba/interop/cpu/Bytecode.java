package org.gleba.interop.cpu;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import org.gleba.interop.ir.Scalar;

/**
 * How scalars and calls look in generated code. A type of up to 32 bits is an int that holds its bits, as {@link Scalar}
 * extends them; 16-bit floats too.
 */
final class Bytecode {
    static final ClassDesc MATH = describe(Math.class);
    static final ClassDesc FRAME = describe(Frame.class);
    static final ClassDesc ARITHMETIC = describe(Arithmetic.class);

    private Bytecode() {}

    static ClassDesc describe(Class<?> type) {
        return ClassDesc.ofDescriptor(type.descriptorString());
    }

    static TypeKind kind(Scalar type) {
        return switch (type) {
            case F32 -> TypeKind.FLOAT;
            case F64 -> TypeKind.DOUBLE;
            case I64, U64 -> TypeKind.LONG;
            default -> TypeKind.INT;
        };
    }

    /** The class that has the static methods for a kind of number. */
    static ClassDesc box(TypeKind kind) {
        return switch (kind) {
            case FLOAT -> ConstantDescs.CD_Float;
            case DOUBLE -> ConstantDescs.CD_Double;
            case LONG -> ConstantDescs.CD_Long;
            default -> ConstantDescs.CD_Integer;
        };
    }

    static void call(CodeBuilder code, ClassDesc owner, String name, TypeKind result, TypeKind... parameters) {
        ClassDesc[] types = new ClassDesc[parameters.length];
        for (int i = 0; i < types.length; i++) {
            types[i] = parameters[i].upperBound();
        }
        code.invokestatic(owner, name, MethodTypeDesc.of(result.upperBound(), types));
    }

    static void constant(CodeBuilder code, Scalar type, long bits) {
        switch (kind(type)) {
            case INT -> code.loadConstant((int) bits);
            case LONG -> code.loadConstant(bits);
            default -> {
                if (Double.isNaN(type.decode(bits))) {
                    // A class file's constants do not keep a NaN's sign and payload.
                    constant(code, type.unsigned(), bits);
                    Conversions.bitcast(code, type.unsigned(), type);
                } else if (type == Scalar.F32) {
                    code.loadConstant((float) type.decode(bits));
                } else {
                    code.loadConstant(type.decode(bits));
                }
            }
        }
    }

    /** Drops the bits of the int on the stack that a narrower type does not have. */
    static void wrap(CodeBuilder code, Scalar type) {
        switch (type) {
            case I8 -> code.i2b();
            case U8 -> code.loadConstant(0xff).iand();
            case I16 -> code.i2s();
            case U16, F16, BF16 -> code.i2c();
            default -> {}
        }
    }
}
