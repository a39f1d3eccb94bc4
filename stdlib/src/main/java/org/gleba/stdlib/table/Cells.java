package org.gleba.stdlib.table;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.gleba.interop.ir.Scalar;
import org.gleba.stdlib.io.BadFile;
import org.jspecify.annotations.Nullable;

/** Turns cells into elements, and refuses to change a number more than its dtype's rounding does. */
final class Cells {
    /** Any integer of this many characters fits a long. */
    private static final int LONG_DIGITS = 18;

    private static final double ABOVE_INTEGERS = 1e20;
    private static final double F32_EXACT = 0x1p24;

    private final Scalar dtype;
    private final boolean dtypeIsDefault;
    private final DecimalMark decimalMark;

    Cells(@Nullable Scalar dtype, DecimalMark decimalMark) {
        this.dtype = dtype == null ? Scalar.F32 : dtype;
        this.dtypeIsDefault = dtype == null;
        this.decimalMark = decimalMark;
    }

    Scalar dtype() {
        return dtype;
    }

    long bits(Row row, int column) throws BadFile {
        String cell = row.cell(column);
        if (cell.isEmpty()) {
            if (dtype.isFloat()) {
                return dtype.encode(Double.NaN);
            }
            throw row.problem(column, "the cell is empty, and " + dtype + " has no NaN", "fill it, or use dtype: f64");
        }
        Numeral numeral = Numeral.parse(cell);
        if (numeral == null) {
            throw row.badCell(
                    column,
                    "is not a number",
                    "pick the columns of numbers with column:, or mend the cell; an empty one loads as NaN");
        }
        String plain = decimalMark.read(numeral, row, column);
        return dtype.isFloat() ? real(plain, row, column) : integer(plain, row, column);
    }

    private long real(String plain, Row row, int column) throws BadFile {
        // Going by way of a double would round twice.
        double value = dtype == Scalar.F64 ? Double.parseDouble(plain) : Float.parseFloat(plain);
        long bits = dtype.encode(value);
        if (Double.isInfinite(dtype.decode(bits)) && !plain.endsWith("Infinity")) {
            throw row.badCell(column, "is too large for " + dtype, "dtype: f64 holds numbers up to 1.8e308");
        }
        if (dtypeIsDefault
                && Math.abs(value) >= F32_EXACT
                && isDigits(plain)
                && new BigDecimal(plain).compareTo(new BigDecimal(value)) != 0) {
            throw row.badCell(
                    column,
                    "is an integer that f32 cannot hold exactly",
                    "keep it with dtype: i64 or dtype: f64, or have it rounded with dtype: f32");
        }
        return bits;
    }

    private long integer(String plain, Row row, int column) throws BadFile {
        if (plain.length() <= LONG_DIGITS && isDigits(plain)) {
            long value = Long.parseLong(plain);
            if (dtype == Scalar.U64 ? value >= 0 : dtype.cast(Scalar.I64, value) == value) {
                return value;
            }
        } else {
            BigInteger value = whole(plain);
            if (value != null && fits(value)) {
                return value.longValue();
            }
        }
        throw row.badCell(column, "does not fit " + dtype, "use a dtype that holds it, such as dtype: f64");
    }

    private boolean fits(BigInteger value) {
        int width = dtype == Scalar.BOOL ? 1 : dtype.width();
        return dtype.isSigned() ? value.bitLength() < width : value.signum() >= 0 && value.bitLength() <= width;
    }

    /** Null unless it is an integer of a sensible size. The size comes first, as 1e999999999 is slow to spell out. */
    private static @Nullable BigInteger whole(String plain) {
        if (!(Math.abs(Double.parseDouble(plain)) < ABOVE_INTEGERS)) {
            return null;
        }
        try {
            BigDecimal value = new BigDecimal(plain).stripTrailingZeros();
            return value.scale() > 0 ? null : value.toBigInteger();
        } catch (NumberFormatException | ArithmeticException _) {
            return null;
        }
    }

    private static boolean isDigits(String plain) {
        for (int at = 0; at < plain.length(); at++) {
            if (plain.charAt(at) == '.' || plain.charAt(at) > '9') {
                return false;
            }
        }
        return true;
    }
}
