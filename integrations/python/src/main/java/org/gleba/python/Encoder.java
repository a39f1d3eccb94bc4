package org.gleba.python;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.Proxy;
import org.jspecify.annotations.Nullable;

/** Writes a message for Python. Lists and maps are copied, so that Python has its own. */
final class Encoder {
    /** Python reads by recursion, and allows little. */
    private static final int DEEPEST = 200;

    private static final int MOST_BYTES = Integer.MAX_VALUE - 16;

    private final Python python;
    private final Map<Value, Integer> collections = new HashMap<>();
    private final List<Handles.Entry> sent = new ArrayList<>();
    /** Nothing else may keep these until Python has read their numbers. */
    private final List<PythonObject> named = new ArrayList<>();

    private ByteBuffer out = ByteBuffer.allocate(64).order(ByteOrder.LITTLE_ENDIAN);

    Encoder(Python python) {
        this.python = python;
    }

    /** If it fails, the message is not to be sent. */
    Encoder add(@Nullable Object value) {
        try {
            add(value, 0);
            return this;
        } catch (RuntimeException | Error failure) {
            sent.forEach(entry -> python.handles.release(entry.number, 1));
            throw failure;
        }
    }

    Encoder error(String kind, String message, String report) {
        room(1).put(Tags.ERROR);
        return add(kind).add(message).add(report);
    }

    Encoder exception(PythonObject exception) {
        room(1).put(Tags.EXCEPTION);
        return add(exception);
    }

    /** The message, with the loans that have ended. */
    byte[] finish() {
        for (Proxies.Loan loan = python.proxies.nextEnded(); loan != null; loan = python.proxies.nextEnded()) {
            number(Tags.RELEASE, loan.number);
            room(Long.BYTES).putLong(loan.received);
        }
        python.visit().named = named;
        return Arrays.copyOf(out.array(), out.position());
    }

    private void add(@Nullable Object value, int depth) {
        switch (value) {
            case null -> room(1).put(Tags.NIL);
            case Value any -> value(any, depth);
            case Boolean truth -> room(1).put(truth ? Tags.TRUE : Tags.FALSE);
            case String text -> text(text);
            case Double real -> number(Tags.FLOAT, Double.doubleToRawLongBits(real));
            case Float real -> add(real.doubleValue(), depth);
            case BigInteger big -> {
                byte[] bytes = big.toByteArray();
                number(Tags.BIG_INT, bytes.length);
                room(bytes.length).put(bytes);
            }
            case Number whole -> number(Tags.INT, whole.longValue());
            case PythonObject object -> {
                named.add(object);
                number(Tags.OBJECT, object.number);
            }
            case PythonTuple tuple -> {
                number(Tags.TUPLE, tuple.getSize());
                tuple.items().forEach(item -> add(item, depth));
            }
            default -> throw new IllegalArgumentException(value.getClass().getName());
        }
    }

    private void value(Value value, int depth) {
        // This comes first, as a buffer with no axes also passes for a number or a bool.
        if (python.layer().isBuffer(value)) {
            number(Tags.BUFFER, handleOf(value, "buffer").number);
        } else if (value.isNumber()) {
            Object number = value.as(Object.class);
            // A big int that a double holds exactly would come as one.
            boolean big = !(number instanceof Long)
                    && Math.abs(((Number) number).doubleValue()) >= Long.MAX_VALUE
                    && typeOf(value).equals("int");
            add(big ? value.asBigInteger() : number, depth);
        } else if (value.isNull()) {
            add(null, depth);
        } else if (value.isBoolean()) {
            add(value.asBoolean(), depth);
        } else if (value.isString()) {
            text(value.asString());
        } else if (value.isProxyObject() && isPythons(value.asProxyObject())) {
            add(value.<Proxy>asProxyObject(), depth);
        } else {
            compound(value, typeOf(value), depth);
        }
    }

    private static boolean isPythons(Proxy proxy) {
        return proxy instanceof PythonObject || proxy instanceof PythonTuple;
    }

    private static String typeOf(Value value) {
        Value type = value.getMetaObject();
        return type == null ? "" : type.getMetaSimpleName();
    }

    private void compound(Value value, String type, int depth) {
        if (type.equals("range") && value.hasArrayElements()) {
            range(value);
        } else if (type.equals("list") && value.hasArrayElements()) {
            long count = value.getArraySize();
            if (begin(value, Tags.LIST, count, depth)) {
                for (long i = 0; i < count; i++) {
                    value(value.getArrayElement(i), depth + 1);
                }
            }
        } else if (type.equals("map") && value.hasHashEntries()) {
            long count = value.getHashSize();
            if (begin(value, Tags.MAP, count, depth)) {
                Value entries = value.getHashEntriesIterator();
                for (long i = 0; i < count; i++) {
                    Value entry = entries.getIteratorNextElement();
                    value(entry.getArrayElement(0), depth + 1);
                    value(entry.getArrayElement(1), depth + 1);
                }
                value(python.layer().otherMembers(value), depth + 1);
            }
        } else {
            Handles.Entry entry = handleOf(value, type);
            number(Tags.HANDLE, entry.number);
            room(Long.BYTES).putLong(entry.hash);
            text(type);
        }
    }

    private Handles.Entry handleOf(Value value, String type) {
        Handles.Entry entry = python.handles.send(value, type);
        sent.add(entry);
        return entry;
    }

    private void range(Value range) {
        long count = range.getArraySize();
        BigInteger start = count > 0 ? range.getArrayElement(0).asBigInteger() : BigInteger.ZERO;
        BigInteger step = count > 1 ? range.getArrayElement(1).asBigInteger().subtract(start) : BigInteger.ONE;
        room(1).put(Tags.RANGE);
        add(start).add(start.add(step.multiply(BigInteger.valueOf(count)))).add(step);
    }

    /** Whether its items have to follow. */
    private boolean begin(Value collection, byte tag, long count, int depth) {
        Integer position = collections.putIfAbsent(collection, collections.size());
        if (position != null) {
            number(Tags.AGAIN, position);
            return false;
        } else if (depth >= DEEPEST) {
            throw new Refusal("value", "lists and maps that go to Python can be nested at most " + DEEPEST + " deep");
        }
        number(tag, count);
        return true;
    }

    private void text(String text) {
        number(Tags.TEXT, text.length());
        room((long) text.length() * Character.BYTES).asCharBuffer().put(text);
        out.position(out.position() + text.length() * Character.BYTES);
    }

    private void number(byte tag, long number) {
        room(1 + Long.BYTES).put(tag).putLong(number);
    }

    private ByteBuffer room(long bytes) {
        if (out.remaining() < bytes) {
            long needed = out.position() + bytes;
            if (needed > MOST_BYTES) {
                throw new Refusal("memory", "a list, map or string that goes to Python can take at most 2 GiB");
            }
            out = ByteBuffer.allocate((int) Math.min(2 * needed, MOST_BYTES))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(out.flip());
        }
        return out;
    }
}
