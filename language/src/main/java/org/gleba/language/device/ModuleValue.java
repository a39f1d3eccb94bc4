package org.gleba.language.device;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Errors;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.jspecify.annotations.Nullable;

/** The module of a Gleba kernel, which holds that kernel alone. */
final class ModuleValue extends GlebaValue {
    private static final List<String> METHODS = List.of("kernel", "global", "reload", "close");

    private final KernelValue kernel;
    private volatile boolean closed;

    ModuleValue(KernelValue kernel) {
        this.kernel = kernel;
    }

    void requireOpen() {
        if (closed) {
            throw new GlebaError(ErrorKind.CLOSED, "the module of kernel " + kernel.name() + " is closed");
        }
    }

    @Override
    public String typeName() {
        return "module";
    }

    @Override
    public String repr() {
        return "<" + (closed ? "closed " : "") + "module of kernel " + kernel.name() + ">";
    }

    @Override
    public List<String> memberNames() {
        List<String> names = new ArrayList<>(List.of("kernels", "log", kernel.name()));
        names.addAll(METHODS);
        return names;
    }

    @Override
    public @Nullable Object member(String name) {
        if (METHODS.contains(name)) {
            return null;
        }
        requireOpen();
        return switch (name) {
            case "kernels" -> ListValue.of(kernel.name());
            case "log" -> "";
            default -> name.equals(kernel.name()) ? kernel : null;
        };
    }

    @Override
    public @Nullable Builtin method(String name) {
        return switch (name) {
            case "kernel" ->
                new Builtin(
                        name,
                        "name",
                        "The kernel of that name, even if a member hides it.",
                        arguments -> arguments.self(ModuleValue.class).kernelNamed(arguments.string(0)));
            case "global" ->
                new Builtin(name, "name", "A global variable, as a buffer.", arguments -> {
                    arguments.self(ModuleValue.class).requireOpen();
                    throw new GlebaError(
                            ErrorKind.NAME,
                            "the module has no global '" + arguments.string(0) + "'",
                            "a Gleba kernel has no globals; pass it a buffer");
                });
            case "reload" ->
                Handle.action(ModuleValue.class, name, "Builds the module again.", self -> {
                    self.requireOpen();
                    self.kernel.forgetPlans();
                });
            case "close" -> Handle.closeMethod("Closes the module, after which its kernels cannot be launched.");
            default -> null;
        };
    }

    private KernelValue kernelNamed(String name) {
        requireOpen();
        if (!name.equals(kernel.name())) {
            throw Errors.unknown("the module has no kernel '" + name + "'", name, List.of(kernel.name()));
        }
        return kernel;
    }

    @Override
    public boolean isClosable() {
        return true;
    }

    @Override
    public void close() {
        closed = true;
        kernel.forgetPlans();
    }
}
