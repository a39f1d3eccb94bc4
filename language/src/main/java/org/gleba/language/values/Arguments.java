package org.gleba.language.values;

import java.util.Iterator;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.jspecify.annotations.Nullable;

/** The arguments of a call to a {@link Builtin}, by the position of their parameters (a bare {@code *} has none). */
public final class Arguments {
    private final Signature signature;
    private final Object self;
    private final @Nullable Object[] values;

    Arguments(Signature signature, Object self, @Nullable Object[] values) {
        this.signature = signature;
        this.self = self;
        this.values = values;
    }

    public String function() {
        return signature.function();
    }

    /** A method's receiver. */
    public <T> T self(Class<T> type) {
        return type.cast(Strings.flatten(self));
    }

    /** Whether the argument was given, if only as nil. */
    public boolean given(int i) {
        return values[i] != null;
    }

    /** Whether the argument was given and is not nil. */
    public boolean has(int i) {
        return values[i] != null && values[i] != Nil.VALUE;
    }

    /** Nil if it was not given. A string is always a {@link String}. */
    public Object get(int i) {
        return Strings.flatten(raw(i));
    }

    /** Like {@link #get}, but a string may be a {@link Rope}. */
    public Object raw(int i) {
        Object value = values[i];
        return value == null ? Nil.VALUE : value;
    }

    /** Like {@link #get}, but a host's list or map is copied into one of Gleba's own. */
    public Object plain(int i) {
        return Foreign.plain(get(i));
    }

    /** The arguments of a {@code *values} parameter. */
    public Object[] rest(int i) {
        return (Object[]) get(i);
    }

    /** {@code expected} reads like "a buffer". */
    public <T> T as(int i, Class<T> type, String expected) {
        Object value = type == MapValue.class ? plain(i) : get(i);
        if (!type.isInstance(value)) {
            throw wrongType(i, expected);
        }
        return type.cast(value);
    }

    public long integer(int i) {
        return switch (Numbers.readIfInt(get(i))) {
            case Long number -> number;
            case BigInt _ -> throw wrongValue(i, "is too large");
            default -> throw wrongType(i, "an int");
        };
    }

    public long integer(int i, long otherwise) {
        return has(i) ? integer(i) : otherwise;
    }

    /** An int or a float, as it is; a bool counts as an int, and a full reduction as its number. */
    public Object number(int i) {
        Object number = Numbers.read(get(i));
        if (number == null) {
            throw wrongType(i, "a number");
        }
        return number;
    }

    public double real(int i) {
        return Numbers.toDouble(number(i));
    }

    public double real(int i, double otherwise) {
        return has(i) ? real(i) : otherwise;
    }

    public boolean bool(int i, boolean otherwise) {
        return has(i) ? as(i, Boolean.class, "a bool") : otherwise;
    }

    public String string(int i) {
        // Python's paths say by this method that they stand for a string.
        Object path = Foreign.member(get(i), "__fspath__");
        return path != null && Values.call(path) instanceof String text ? text : as(i, String.class, "a string");
    }

    public String string(int i, String otherwise) {
        return has(i) ? string(i) : otherwise;
    }

    public DType dtype(int i) {
        if (get(i) instanceof DTypeValue dtype) {
            return dtype.type();
        }
        throw new GlebaError(
                ErrorKind.TYPE,
                wrongType(i, "a dtype").getMessage(),
                get(i) instanceof Long
                        ? "several sizes go in one list, as in zeros([2, 3])"
                        : "write one such as f32 or i64, without quotes");
    }

    /** For {@link Values#call}. */
    public Object callable(int i) {
        if (!Values.isCallable(get(i))) {
            throw wrongType(i, "a function");
        }
        return get(i);
    }

    public Iterator<Object> iterator(int i) {
        Iterator<Object> items = Values.tryIterate(get(i));
        if (items == null) {
            throw wrongType(i, "a list or something else with items");
        }
        return items;
    }

    /** A new list of the argument's items. */
    public ListValue items(int i) {
        if (get(i) instanceof RangeValue range) {
            Limits.listLength((double) range.length());
        }
        return ListValue.collect(iterator(i));
    }

    /** {@code expected} reads like "an int". */
    public GlebaError wrongType(int i, String expected) {
        String sentence = subject(i) + " must be " + expected + ", not " + Values.describe(get(i));
        return expected.equals("a buffer") ? Errors.notABuffer(sentence, get(i)) : Errors.type(sentence);
    }

    /** {@code complaint} reads like "cannot be negative". */
    public GlebaError wrongValue(int i, String complaint) {
        return Errors.value(subject(i) + " " + complaint);
    }

    /** Reads like "the argument 'x' of f". */
    public String subject(int i) {
        return "the argument '" + signature.name(i) + "' of " + signature.function();
    }
}
