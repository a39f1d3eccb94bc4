package org.gleba.language.builtins;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Operators;
import org.gleba.language.values.Printer;
import org.gleba.language.values.RangeValue;
import org.gleba.language.values.Values;

/** One run of {@code assert_close}. A single number that is wanted stands for every element. */
final class Closeness {
    private final double relative;
    private final double absolute;
    private final List<Integer> path = new ArrayList<>();

    Closeness(double relative, double absolute) {
        this.relative = relative;
        this.absolute = absolute;
    }

    Object check(Object gotValue, Object wantValue) {
        Object got = nested(gotValue);
        Object want = nested(wantValue);
        if (got instanceof ListValue items) {
            if (want instanceof ListValue wanted && wanted.size() != items.size()) {
                throw mismatch(Errors.count(items.size(), "item"), Integer.toString(wanted.size()));
            }
            for (int i = 0; i < items.size(); i++) {
                path.add(i);
                check(items.get(i), want instanceof ListValue wanted ? wanted.get(i) : want);
                path.removeLast();
            }
        } else if (want instanceof ListValue || !isClose(got, want)) {
            throw mismatch(Printer.brief(got), Printer.brief(want));
        }
        return Nil.VALUE;
    }

    /** A list or a number. */
    private static Object nested(Object value) {
        Object nested = value instanceof GlebaValue own ? own.toNested() : null;
        if (value instanceof RangeValue range) {
            nested = ListValue.collect(range.iterate());
        }
        Object plain = nested == null ? Foreign.plain(value) : nested;
        Object checked = plain instanceof ListValue ? plain : Numbers.of(plain);
        if (checked == null) {
            throw Errors.type("assert_close takes numbers, lists and buffers, not " + Values.describe(value));
        }
        return checked;
    }

    private boolean isClose(Object got, Object want) {
        if (Numbers.compare(got, want) == 0) {
            return true;
        }
        double wanted = Numbers.toDouble(want);
        if (!Double.isFinite(wanted)) {
            return Double.isNaN(wanted) && Double.isNaN(Numbers.toDouble(got));
        }
        double difference = Numbers.toDouble(Operators.binary(BinaryOperator.SUBTRACT, got, want));
        return Math.abs(difference) <= absolute + relative * Math.abs(wanted);
    }

    private GlebaError mismatch(String got, String want) {
        return new GlebaError(
                ErrorKind.ASSERT, "got " + got + (path.isEmpty() ? "" : " at " + path) + ", but wanted " + want);
    }
}
