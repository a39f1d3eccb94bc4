package org.gleba.language.graphics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.graphics.path.Affine;
import org.gleba.interop.graphics.path.Outline;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Limits;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Printer;
import org.gleba.language.values.RangeValue;
import org.gleba.language.values.Strings;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** Reads the numbers, lists of numbers and transforms that paths take. All must be finite. */
final class PathNumbers {
    private static final List<String> TRANSFORM_KEYS = List.of("translate", "rotate", "scale");

    private PathNumbers() {}

    static float number(Arguments arguments, int position) {
        return Outline.narrow(arguments.real(position), arguments.subject(position));
    }

    static float number(Arguments arguments, int position, float otherwise) {
        return arguments.has(position) ? number(arguments, position) : otherwise;
    }

    static float number(Object value, String subject) {
        Object number = Numbers.read(value);
        if (number == null) {
            throw Errors.type(subject + " takes numbers, not " + Values.describe(value));
        }
        return Outline.narrow(Numbers.toDouble(number), "each number of " + subject);
    }

    /** The items of a list, vector, range or buffer. */
    static Object[] items(Object value, String subject) {
        Object[] items = tryItems(value);
        if (items == null) {
            throw Errors.type(subject + " must be a list, not " + Values.describe(value));
        }
        return items;
    }

    static Object @Nullable [] tryItems(Object value) {
        Object plain = value instanceof GlebaValue own ? own.toNested() : null;
        if (value instanceof RangeValue range) {
            Limits.listLength((double) range.length());
            plain = ListValue.collect(range.iterate());
        }
        return (plain == null ? Foreign.plain(value) : plain) instanceof ListValue list ? list.toArray() : null;
    }

    static float[] list(Object value, String subject) {
        return numbers(Arrays.asList(items(value, subject)), subject);
    }

    static float[] list(Object value, int count, String subject, String meaning) {
        float[] numbers = list(value, subject);
        if (numbers.length != count) {
            throw Errors.value(subject + " must be " + meaning + ", not " + Errors.count(numbers.length, "number"));
        }
        return numbers;
    }

    /** Numbers, which may be grouped into lists such as points. */
    static float[] grouped(Object value, String subject) {
        List<Object> all = new ArrayList<>();
        for (Object item : items(value, subject)) {
            Object[] group = tryItems(item);
            all.addAll(group == null ? List.of(item) : Arrays.asList(group));
            Limits.listLength(all.size());
        }
        return numbers(all, subject);
    }

    private static float[] numbers(List<Object> items, String subject) {
        float[] numbers = new float[items.size()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = number(items.get(i), subject);
        }
        return numbers;
    }

    /** An offset [x, y], SVG's six numbers, or a map with translate, rotate and scale. */
    static Affine transform(Object value, String subject) {
        if (Foreign.plain(value) instanceof MapValue steps) {
            requireKeys(steps, TRANSFORM_KEYS, subject);
            return transform(entry(steps, "translate"), entry(steps, "rotate"), entry(steps, "scale"));
        }
        float[] m = list(value, subject);
        return switch (m.length) {
            case 2 -> new Affine(1, 0, 0, 1, m[0], m[1]);
            case 6 -> new Affine(m[0], m[1], m[2], m[3], m[4], m[5]);
            default ->
                throw new GlebaError(
                        ErrorKind.VALUE,
                        subject + " must have 2 or 6 numbers, not " + m.length,
                        "a transform is [x, y], [a, b, c, d, x, y] or {translate: [x, y], rotate: radians, scale: s}");
        };
    }

    /** Any of them may be nil. */
    static Affine transform(Object translate, Object rotate, Object scale) {
        float[] offset = translate == Nil.VALUE ? new float[2] : list(translate, 2, "'translate'", "[x, y]");
        float radians = rotate == Nil.VALUE ? 0 : number(rotate, "'rotate'");
        float[] factors = {1, 1};
        if (tryItems(scale) != null) {
            factors = list(scale, 2, "'scale'", "one number or [x, y]");
        } else if (scale != Nil.VALUE) {
            Arrays.fill(factors, number(scale, "'scale'"));
        }
        return Affine.of(factors[0], factors[1], radians, offset[0], offset[1]);
    }

    static Object entry(MapValue map, String key) {
        return Objects.requireNonNullElse(map.get(key), Nil.VALUE);
    }

    static void requireKeys(MapValue map, List<String> known, String subject) {
        for (MapValue.Entry entry : map.entries()) {
            if (!(Strings.flatten(entry.key()) instanceof String key && known.contains(key))) {
                throw new GlebaError(
                        ErrorKind.NAME,
                        subject + " cannot have the key " + Printer.brief(entry.key()),
                        "its keys are " + String.join(", ", known));
            }
        }
    }

    static ListValue toList(float[] numbers) {
        Object[] items = new Object[numbers.length];
        Arrays.setAll(items, i -> (double) numbers[i]);
        return new ListValue(items);
    }
}
