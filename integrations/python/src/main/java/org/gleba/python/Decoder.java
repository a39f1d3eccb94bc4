package org.gleba.python;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a message from Python. */
final class Decoder {
    private final Python python;
    private final ByteBuffer in;

    Decoder(Python python, ByteBuffer message) {
        this.python = python;
        in = message.order(ByteOrder.LITTLE_ENDIAN);
    }

    /** All the values that are left, after acting on the releases. An exception of Python's is thrown. */
    List<@Nullable Object> rest() {
        List<@Nullable Object> values = new ArrayList<>();
        PythonException raised = null;
        while (in.hasRemaining()) {
            byte tag = in.get();
            if (tag == Tags.END) {
                break;
            } else if (tag == Tags.RELEASE) {
                python.handles.release(in.getLong(), in.getLong());
            } else if (tag == Tags.EXCEPTION) {
                raised = new PythonException((PythonObject) present(), (String) present(), (String) present());
            } else {
                values.add(value(tag));
            }
        }
        if (raised != null) {
            throw raised;
        }
        return values;
    }

    private Object present() {
        return Objects.requireNonNull(value(in.get()));
    }

    private @Nullable Object value(byte tag) {
        return switch (tag) {
            case Tags.HANDLE, Tags.BUFFER -> python.handles.get(in.getLong());
            case Tags.INT -> in.getLong();
            case Tags.FLOAT -> in.getDouble();
            case Tags.NIL -> null;
            case Tags.TRUE -> true;
            case Tags.FALSE -> false;
            case Tags.TEXT -> text();
            case Tags.BIG_INT -> bigInt();
            case Tags.RANGE -> python.layer().range(present(), present(), present());
            case Tags.TUPLE -> new PythonTuple(items());
            case Tags.OBJECT -> object(in.getLong(), in.get());
            default -> throw new IllegalStateException("no item starts with " + tag);
        };
    }

    private String text() {
        char[] characters = new char[Math.toIntExact(in.getLong())];
        in.asCharBuffer().get(characters);
        in.position(in.position() + characters.length * Character.BYTES);
        return new String(characters);
    }

    private BigInteger bigInt() {
        byte[] bytes = new byte[Math.toIntExact(in.getLong())];
        in.get(bytes);
        return new BigInteger(bytes);
    }

    private PythonObject object(long number, byte kind) {
        PythonObject proxy = python.proxies.receive(number, () -> switch (kind) {
            case Tags.SEQUENCE, Tags.SHORT_SEQUENCE -> new PythonSequence(python, number);
            case Tags.MEMORY -> new PythonArray(python, number);
            case Tags.MAPPING -> new PythonMapping(python, number);
            case Tags.CALLABLE -> new PythonFunction(python, number);
            default -> new PythonObject(python, number);
        });
        if (kind == Tags.SHORT_SEQUENCE) {
            ((PythonSequence) proxy).know(items());
        }
        return proxy;
    }

    private List<@Nullable Object> items() {
        List<@Nullable Object> items = new ArrayList<>();
        for (long left = in.getLong(); left > 0; left--) {
            items.add(present());
        }
        return items;
    }
}
