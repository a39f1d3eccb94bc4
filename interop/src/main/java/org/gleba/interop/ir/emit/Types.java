package org.gleba.interop.ir.emit;

import org.gleba.interop.ir.Scalar;

/** The types, literals and reinterpretations of the IR's scalars. A 16-bit float is held as its bits. */
public final class Types {
    private final Dialect dialect;

    public Types(Dialect dialect) {
        this.dialect = dialect;
    }

    /** The type that stands for this one in memory and in parameters. */
    public static Scalar stored(Scalar type) {
        return type == Scalar.BOOL || type.isHalf() ? type.unsigned() : type;
    }

    /** The type of the same signedness that C does arithmetic in. */
    static Scalar promoted(Scalar type) {
        return type.size() >= Integer.BYTES ? type : type.isSigned() ? Scalar.I32 : Scalar.U32;
    }

    public String name(Scalar type) {
        return type == Scalar.BOOL ? "bool" : dialect.type(stored(type));
    }

    public Code convert(Code value, Scalar from, Scalar to) {
        return from == to ? value : dialect.cast(value, from, stored(to));
    }

    public Code reinterpret(Code value, Scalar from, Scalar to) {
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

    public Code literal(Scalar type, long bits) {
        return switch (type) {
            case BOOL -> Code.primary(bits != 0 ? "true" : "false");
            case I8, U8, I16, U16, F16, BF16 -> convert(Code.number(Long.toString(bits)), Scalar.I32, type);
            case I32 -> signed(type, bits, "");
            case I64 -> signed(type, bits, dialect.longSuffix());
            case U32 -> Code.number(bits + "u");
            case U64 -> Code.number(Long.toUnsignedString(bits) + "U" + dialect.longSuffix());
            case F32, F64 -> dialect.real(type, bits);
        };
    }

    private static Code signed(Scalar type, long value, String suffix) {
        // C negates a literal after reading it, and the least value's magnitude does not fit.
        return value == type.min() ? Code.primary("(" + (value + 1) + suffix + " - 1)") : Code.number(value + suffix);
    }
}
