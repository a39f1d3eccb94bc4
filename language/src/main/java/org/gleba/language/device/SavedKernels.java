package org.gleba.language.device;

import java.util.List;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.gpu.Buffer;
import org.gleba.language.excerpt.Excerpt;
import org.gleba.language.syntax.Stmt;
import org.gleba.language.values.GlebaValue;
import org.jspecify.annotations.Nullable;

/** Makes kernels again of what a {@link Launch} told. */
public final class SavedKernels {
    private SavedKernels() {}

    /** Null if the script has no such kernel. */
    public static @Nullable Object kernel(Excerpt script, String name) {
        Stmt.Kernel syntax = script.kernel(name);
        return syntax == null ? null : new KernelValue(syntax, script);
    }

    /** Builds a module in the current context. Messages call it {@code name}. */
    public static GlebaValue module(String name, ModuleSource source) {
        return new ForeignModuleValue(Session.current(), name, () -> source);
    }

    /** Null if the module has no such kernel. */
    public static @Nullable Object kernel(GlebaValue module, String name, @Nullable Object signature) {
        ModuleValue own = (ModuleValue) module;
        return own.kernelOrNull(name) == null ? null : own.kernel(name, signature);
    }

    public static Buffer variable(GlebaValue module, String name) {
        return ((BufferValue) ((ModuleValue) module).global(name)).buffer();
    }

    public static List<Launch.Parameter> parameters(Object kernel) {
        return kernel instanceof KernelValue own
                ? own.launchParameters()
                : ((ForeignKernelValue) kernel).launchParameters();
    }
}
