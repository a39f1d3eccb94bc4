package org.gleba.interop.ir.emit;

import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.emit.Code.Level;

/** The C types, literals and reinterpretations of the IR's scalars. A 16-bit float is held as its bits. */
final class Types {
    private final Dialect dialect;

    Types(Dialect dialect) {
        this.dialect = dialect;
    }

    /** The type that stands for this one in memory and in parameters. */
    static Scalar stored(Scalar type) {
        return type == Scalar.BOOL || type.isHalf() ? type.unsigned() : type;
    }

    /** The type of the same signedness that C does arithmetic in. */
    static Scalar promoted(Scalar type) {
        return type.size() >= Integer.BYTES ? type : type.isSigned() ? Scalar.I32 : Scalar.U32;
    }

    String name(Scalar type) {
        return type == Scalar.BOOL ? "bool" : dialect.type(stored(type));
    }

    Code convert(Code value, Scalar from, Scalar to) {
        return from == to ? value : value.as(name(to));
    }

    Code reinterpret(Code value, Scalar from, Scalar to) {
        Scalar source = stored(from);
        Scalar target = stored(to);
        Scalar bits = source.unsigned();
        if (source == target || (source.isInteger() && target.isInteger())) {
            return convert(value, source, target);
        }
        return source.isFloat()
                ? convert(Code.call(dialect.reinterpret(bits), value), bits, target)
                : Code.call(dialect.reinterpret(target), convert(value, source, bits));
    }

    Code literal(Scalar type, long bits) {
        return switch (type) {
            case BOOL -> Code.primary(bits != 0 ? "true" : "false");
            case I8, U8, I16, U16, F16, BF16 -> number(Long.toString(bits)).as(name(type));
            case I32 -> signed(type, bits, "");
            case I64 -> signed(type, bits, dialect.longSuffix());
            case U32 -> number(bits + "u");
            case U64 -> number(Long.toUnsignedString(bits) + "U" + dialect.longSuffix());
            case F32, F64 -> real(type, bits);
        };
    }

    private Code real(Scalar type, long bits) {
        double value = type.decode(bits);
        if (!Double.isFinite(value)) {
            String suffix = type == Scalar.F32 ? "u" : "U" + dialect.longSuffix();
            return reinterpret(number("0x" + Long.toHexString(bits) + suffix), type.unsigned(), type);
        }
        // Java prints the shortest decimal that reads back as the same value.
        return number(type == Scalar.F32 ? Float.toString((float) value) + "f" : Double.toString(value));
    }

    private static Code signed(Scalar type, long value, String suffix) {
        // C negates a literal after reading it, and the least value's magnitude does not fit.
        return value == type.min() ? Code.primary("(" + (value + 1) + suffix + " - 1)") : number(value + suffix);
    }

    private static Code number(String text) {
        return new Code(text, text.startsWith("-") ? Level.UNARY : Level.PRIMARY);
    }
}
