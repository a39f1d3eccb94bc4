package org.gleba.language.device;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.BuildFailure;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Builds;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.ForeignKernel;
import org.gleba.interop.gpu.ForeignModule;
import org.gleba.language.modules.CompilerLog;
import org.gleba.language.modules.DeclaredSignature;
import org.gleba.language.modules.ModuleRequest;
import org.gleba.language.runtime.Written;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.NearNames;
import org.gleba.language.values.Printer;
import org.jspecify.annotations.Nullable;

/** A module of CUDA, OpenCL or GLSL code. */
final class ForeignModuleValue extends ModuleValue implements Written {
    private final Session session;
    private final String label;
    private final Supplier<ModuleSource> reader;
    private final Map<String, ForeignKernelValue> kernels = new ConcurrentHashMap<>();
    private volatile Build build;

    private record Build(ForeignModule code, ModuleSource source, CompilerLog log) {}

    ForeignModuleValue(Session session, String label, Supplier<ModuleSource> reader) {
        this.session = session;
        this.label = label;
        this.reader = reader;
        DeviceContext context = session.context();
        try (Builds.Pause _ = session.devices().builds().pause(context)) {
            build = build(label, reader.get(), context);
        }
    }

    /** The built-in {@code module}. */
    static ForeignModuleValue make(Arguments arguments) {
        ModuleRequest request = new ModuleRequest(arguments);
        ForeignModuleValue module = new ForeignModuleValue(Session.current(), request.name(), request::read);
        try {
            if (arguments.has(ModuleRequest.SIGNATURE)) {
                module.declare(arguments.get(ModuleRequest.SIGNATURE));
            }
            return module;
        } catch (GlebaError refusal) {
            module.close();
            throw refusal;
        }
    }

    private static Build build(String label, ModuleSource source, DeviceContext context) {
        CompilerLog log = new CompilerLog(label, source);
        ForeignModule code = explaining(log, () -> ForeignModule.load(context, source));
        if (code == null) {
            String kind = source.format().deviceKind();
            throw new GlebaError(
                    ErrorKind.DEVICE,
                    context.device().id() + " cannot run " + source.format().label() + " code",
                    "choose a device that can, with --device " + kind + " or with device(\"" + kind + "\") { }");
        }
        return new Build(code, source, log);
    }

    private static <T> @Nullable T explaining(CompilerLog log, Supplier<@Nullable T> compilation) {
        try {
            return compilation.get();
        } catch (BuildFailure failure) {
            throw log.error(failure);
        }
    }

    /** A map gives each kernel's signature; anything else is that of the only kernel. */
    private void declare(Object signatures) {
        if (Foreign.plain(signatures) instanceof MapValue map) {
            for (MapValue.Entry entry : map.entries()) {
                declare(Printer.str(entry.key()), entry.value());
            }
        } else if (kernelNames().size() == 1) {
            declare(kernelNames().getFirst(), signatures);
        } else {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "the module has " + Errors.count(kernelNames().size(), "kernel")
                            + ", so one signature: is not enough",
                    "give a map from kernels' names to their signatures");
        }
    }

    private void declare(String name, Object signature) {
        kernels.put(name, new ForeignKernelValue(session, this, name, new DeclaredSignature(signature)));
    }

    ModuleSource source() {
        return build.source();
    }

    /** The current code's kernel of that name. */
    ForeignKernel find(String name) {
        Build current = build;
        ForeignKernel kernel = explaining(current.log(), () -> current.code().kernel(name));
        if (kernel == null) {
            throw unknown("kernel", name, kernelNames());
        }
        return kernel;
    }

    private GlebaError unknown(String kind, String name, List<String> known) {
        String near = NearNames.hint(name, known);
        String all = known.isEmpty() ? "it has none" : "it has " + Printer.brief(ListValue.copyOf(known));
        return new GlebaError(
                ErrorKind.NAME, "the module has no " + kind + " '" + name + "'", near != null ? near : all);
    }

    @Override
    boolean isClosed() {
        return build.code().isClosed();
    }

    @Override
    void requireOpen() {
        build.code().requireOpen();
    }

    @Override
    List<String> kernelNames() {
        return build.code().kernelNames();
    }

    @Override
    List<String> globalNames() {
        return build.code().globalNames();
    }

    @Override
    String log() {
        Build current = build;
        return current.log().render(current.code().diagnostics());
    }

    @Override
    @Nullable
    Object kernelOrNull(String name) {
        ForeignKernelValue known = kernels.get(name);
        if (known != null) {
            return known;
        }
        Build current = build;
        return explaining(current.log(), () -> current.code().kernel(name)) == null ? null : kernel(name, null);
    }

    @Override
    Object kernel(String name, @Nullable Object signature) {
        return signature != null
                ? new ForeignKernelValue(session, this, name, new DeclaredSignature(signature))
                : kernels.computeIfAbsent(name, _ -> new ForeignKernelValue(session, this, name, null));
    }

    @Override
    Object global(String name) {
        Buffer global = build.code().global(name);
        if (global == null) {
            throw unknown("global", name, globalNames());
        }
        return new BufferValue(session, global);
    }

    @Override
    synchronized void reload() {
        ForeignModule old = build.code();
        build = build(label, reader.get(), old.context());
        old.close();
    }

    @Override
    public String sourceKey() {
        return build.code().digest();
    }

    @Override
    public String repr() {
        return isClosed()
                ? "<closed module " + label + ">"
                : "<module " + label + " with " + Errors.count(kernelNames().size(), "kernel") + ">";
    }

    @Override
    public synchronized void close() {
        build.code().close();
    }
}
