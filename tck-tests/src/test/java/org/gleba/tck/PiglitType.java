package org.gleba.tck;

import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import org.gleba.interop.ir.Scalar;

/** A scalar or vector type of OpenCL C, and the numbers that piglit writes for it. */
record PiglitType(Scalar scalar, int lanes) {
    private static final Map<String, Scalar> SCALARS = Map.ofEntries(
            Map.entry("char", Scalar.I8),
            Map.entry("uchar", Scalar.U8),
            Map.entry("short", Scalar.I16),
            Map.entry("ushort", Scalar.U16),
            Map.entry("int", Scalar.I32),
            Map.entry("uint", Scalar.U32),
            Map.entry("long", Scalar.I64),
            Map.entry("ulong", Scalar.U64),
            Map.entry("half", Scalar.F16),
            Map.entry("float", Scalar.F32),
            Map.entry("double", Scalar.F64));

    static PiglitType parse(String name) {
        String lanes = name.replaceAll("\\D", "");
        return new PiglitType(SCALARS.get(name.replaceAll("\\d", "")), lanes.isEmpty() ? 1 : Integer.parseInt(lanes));
    }

    String dtype() {
        return lanes == 1 ? scalar.toString() : scalar + "x" + lanes;
    }

    /** The dtype that holds one lane's bits. */
    String bitsDtype() {
        return "u" + scalar.width();
    }

    /** Three lanes take the room of four. */
    int stride() {
        return lanes == 3 ? 4 : lanes;
    }

    /** What C makes of the number when it converts it to this type. */
    long bits(String number) {
        long bits = switch (scalar) {
            case F16 -> Float.floatToFloat16((float) real(number));
            case F32 -> Float.floatToRawIntBits((float) real(number));
            case F64 -> Double.doubleToRawLongBits(real(number));
            default -> whole(number);
        };
        return truncated(bits);
    }

    long truncated(long bits) {
        return bits & -1L >>> Long.SIZE - scalar.width();
    }

    /** As in piglit, the two zeros are equal. */
    boolean agrees(long got, long wanted, double tolerance) {
        if (!scalar.isFloat()) {
            return Math.abs((double) (got - wanted)) <= tolerance;
        }
        double exact = decoded(wanted);
        if (!Double.isFinite(exact)) {
            // Piglit's runner takes anything for an expected NaN, and two files expect one of 4.0 / 0.0.
            return Double.isNaN(exact) ? !Double.isFinite(decoded(got)) : decoded(got) == exact;
        }
        // The files mean a whole number as units in the last place.
        return Math.abs(decoded(got) - exact) <= (tolerance < 1 ? tolerance : tolerance * Math.ulp((float) exact));
    }

    String show(long bits) {
        return scalar.isFloat() ? Double.toString(decoded(bits)) : "0x" + Long.toHexString(bits);
    }

    private double decoded(long bits) {
        return switch (scalar) {
            case F16 -> Float.float16ToFloat((short) bits);
            case F32 -> Float.intBitsToFloat((int) bits);
            default -> Double.longBitsToDouble(bits);
        };
    }

    private static long whole(String number) {
        String digits = number.replaceFirst("^[+-]", "").toLowerCase(Locale.ROOT);
        BigInteger size = digits.startsWith("0x")
                ? new BigInteger(digits.substring(2), 16)
                : new BigInteger(digits, digits.startsWith("0") ? 8 : 10);
        return number.startsWith("-") ? -size.longValue() : size.longValue();
    }

    private static double real(String number) {
        String text = number.toLowerCase(Locale.ROOT);
        if (text.contains("nan") || text.contains("inf")) {
            double size = text.contains("nan") ? Double.NaN : Double.POSITIVE_INFINITY;
            return Math.copySign(size, text.startsWith("-") ? -1 : 1);
        }
        return Double.parseDouble(text.contains("x") && !text.contains("p") ? text + "p0" : text);
    }
}
