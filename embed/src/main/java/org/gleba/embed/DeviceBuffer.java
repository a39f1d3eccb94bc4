package org.gleba.embed;

import org.graalvm.polyglot.Value;

/** A typed, n-dimensional view of device memory. One that is not closed is freed once it is unreachable. */
public final class DeviceBuffer implements AutoCloseable {
    private final Bridge bridge;
    private final Value value;

    DeviceBuffer(Bridge bridge, Value value) {
        this.bridge = bridge;
        this.value = bridge.require("buffer", value);
    }

    /** The size of each axis, in a new array. */
    public long[] shape() {
        return bridge.member(value, "shape").as(long[].class);
    }

    /** The number of elements. */
    public long size() {
        return bridge.member(value, "size").asLong();
    }

    /** The elements' type, such as {@code "f32"}. */
    public String dtype() {
        return bridge.text(bridge.member(value, "dtype"));
    }

    /** The same elements under another shape: a view where the strides allow, and else a copy. */
    public DeviceBuffer reshape(long... shape) {
        return new DeviceBuffer(bridge, bridge.method(value, "reshape", bridge.list(shape)));
    }

    /**
     * Copies an array into the buffer. The array may be changed as soon as this returns.
     *
     * @param array anything that {@link Gleba#buffer(Object, String)} takes, with the buffer's shape or flat; or another
     *     buffer
     */
    public void write(Object array) {
        bridge.assign(value, array);
    }

    /**
     * Waits for the work that writes the buffer, and copies its elements in C order into an array, which it returns.
     *
     * @param array as many numbers of the buffer's type, or as many raw bytes; a {@code short[]}, {@code int[]} or
     *     {@code long[]} also takes the bits of the unsigned type of its size
     */
    public <T> T readInto(T array) {
        bridge.method(value, "read_into", array);
        return array;
    }

    /** The buffer as scripts and other languages know it. */
    public Value value() {
        return value;
    }

    /** Frees the memory once the work that is queued has done with it. Closing a view closes only the view. */
    @Override
    public void close() {
        bridge.close(() -> value);
    }

    @Override
    public String toString() {
        return value.toString();
    }
}
