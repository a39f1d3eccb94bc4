package org.gleba.language.device;

import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.runtime.Written;
import org.gleba.language.values.Errors;
import org.jspecify.annotations.Nullable;

/** The module of a Gleba kernel, which holds that kernel alone. */
final class KernelModuleValue extends ModuleValue implements Written {
    private final KernelValue kernel;
    private volatile boolean closed;

    KernelModuleValue(KernelValue kernel) {
        this.kernel = kernel;
    }

    @Override
    boolean isClosed() {
        return closed;
    }

    @Override
    void requireOpen() {
        if (closed) {
            throw new GlebaError(ErrorKind.CLOSED, "the module of kernel " + kernel.name() + " is closed");
        }
    }

    @Override
    List<String> kernelNames() {
        return List.of(kernel.name());
    }

    @Override
    List<String> globalNames() {
        return List.of();
    }

    @Override
    String log() {
        return "";
    }

    @Override
    @Nullable
    Object kernelOrNull(String name) {
        return name.equals(kernel.name()) ? kernel : null;
    }

    @Override
    Object kernel(String name, @Nullable Object signature) {
        if (!name.equals(kernel.name())) {
            throw Errors.unknown("the module has no kernel '" + name + "'", name, kernelNames());
        }
        if (signature != null) {
            throw Errors.type("kernel " + name + " is written in Gleba, and has a signature of its own");
        }
        return kernel;
    }

    @Override
    Object global(String name) {
        throw new GlebaError(
                ErrorKind.NAME,
                "the module has no global '" + name + "'",
                "a Gleba kernel has no globals; pass it a buffer");
    }

    @Override
    void reload() {
        kernel.forgetPlans();
    }

    @Override
    public String sourceKey() {
        return kernel.sourceKey();
    }

    @Override
    public List<Binding> bindings() {
        return kernel.bindings();
    }

    @Override
    public String repr() {
        return "<" + (closed ? "closed " : "") + "module of kernel " + kernel.name() + ">";
    }

    @Override
    public void close() {
        closed = true;
        kernel.forgetPlans();
    }
}
