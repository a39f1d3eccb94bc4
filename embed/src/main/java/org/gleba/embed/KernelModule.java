package org.gleba.embed;

import java.util.List;
import org.graalvm.polyglot.Value;

/** Compiled CUDA, OpenCL or PTX code. */
public final class KernelModule implements AutoCloseable {
    private final Bridge bridge;
    private final Value value;

    KernelModule(Bridge bridge, Value value) {
        this.bridge = bridge;
        this.value = value;
    }

    /** The names of its kernels. */
    public List<String> kernels() {
        return List.of(bridge.member(value, "kernels").as(String[].class));
    }

    /** A kernel by its name, or a template's instance such as {@code "gemm<float, 32>"}. */
    public Kernel kernel(String name) {
        return new Kernel(bridge, bridge.method(value, "kernel", name), false);
    }

    /** The module as scripts and other languages know it. */
    public Value value() {
        return value;
    }

    /** Unloads the code, and so closes its kernels. */
    @Override
    public void close() {
        bridge.close(() -> value);
    }

    @Override
    public String toString() {
        return value.toString();
    }
}
