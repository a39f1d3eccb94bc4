package org.gleba.language.device;

import java.util.ArrayList;
import java.util.List;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.jspecify.annotations.Nullable;

/** What all modules have. A kernel is a member, unless one of these hides it. */
abstract class ModuleValue extends GlebaValue {
    private static final List<String> METHODS = List.of("kernel", "global", "reload", "close");

    abstract void requireOpen();

    abstract List<String> kernelNames();

    abstract List<String> globalNames();

    abstract String log();

    /** For {@code m.name}: null if there is no such kernel. */
    abstract @Nullable Object kernelOrNull(String name);

    abstract Object kernel(String name, @Nullable Object signature);

    abstract Object global(String name);

    abstract void reload();

    @Override
    public final String typeName() {
        return "module";
    }

    @Override
    public final List<String> memberNames() {
        List<String> names = new ArrayList<>(List.of("kernels", "globals", "log"));
        names.addAll(METHODS);
        for (String kernel : isClosed() ? List.<String>of() : kernelNames()) {
            if (!names.contains(kernel)) {
                names.add(kernel);
            }
        }
        return names;
    }

    abstract boolean isClosed();

    @Override
    public final @Nullable Object member(String name) {
        return switch (name) {
            case "kernel", "global", "reload", "close" -> null;
            case "kernels" -> ListValue.copyOf(open().kernelNames());
            case "globals" -> ListValue.copyOf(open().globalNames());
            case "log" -> open().log();
            default -> open().kernelOrNull(name);
        };
    }

    private ModuleValue open() {
        requireOpen();
        return this;
    }

    @Override
    public final @Nullable Builtin method(String name) {
        return switch (name) {
            case "kernel" ->
                new Builtin(
                        name,
                        "name, *, signature = nil",
                        "The kernel of that name, even if a member hides it. A template's name has its arguments, as in"
                                + " \"gemm<float, 32>\". A signature gives the types that a binary lacks.",
                        call -> call.self(ModuleValue.class)
                                .open()
                                .kernel(call.string(0), call.has(1) ? call.get(1) : null));
            case "global" ->
                new Builtin(
                        name,
                        "name",
                        "A __device__ or __constant__ variable, as a buffer.",
                        call -> call.self(ModuleValue.class).open().global(call.string(0)));
            case "reload" ->
                Handle.action(
                        ModuleValue.class,
                        name,
                        "Reads and builds the module again, and its kernels then run the new code. If that fails, the old"
                                + " code stays.",
                        self -> self.open().reload());
            case "close" -> Handle.closeMethod("Closes the module, after which its kernels cannot be launched.");
            default -> null;
        };
    }

    @Override
    public final boolean isClosable() {
        return true;
    }
}
