package org.gleba.language.device;

import java.util.List;
import org.gleba.interop.backend.Preferences;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.gpu.ForeignArguments;
import org.gleba.interop.gpu.ForeignKernel;
import org.gleba.interop.gpu.KernelInspector;
import org.gleba.interop.gpu.LaunchSize;
import org.gleba.interop.gpu.Stream;
import org.gleba.language.modules.DeclaredSignature;
import org.gleba.language.runtime.Written;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Nil;
import org.jspecify.annotations.Nullable;

/** A kernel of a module. Calling it is a launch. After the module is reloaded it stands for the new code. */
final class ForeignKernelValue extends GlebaValue implements Tunable, Written {
    private final Session session;
    private final ForeignModuleValue module;
    private final String name;
    private final @Nullable DeclaredSignature declared;
    private volatile ForeignSignature signature;
    private volatile @Nullable Preferences preferences;
    private @Nullable LaunchOptions lastOptions;

    ForeignKernelValue(Session session, ForeignModuleValue module, String name, @Nullable DeclaredSignature declared) {
        this.session = session;
        this.module = module;
        this.name = name;
        this.declared = declared;
        signature = bind(module.find(name), name, declared);
    }

    private static ForeignSignature bind(ForeignKernel kernel, String name, @Nullable DeclaredSignature declared) {
        return new ForeignSignature(
                name, kernel, declared == null ? kernel.parameters() : declared.refine(name, kernel.parameters()));
    }

    private ForeignSignature signature() {
        ForeignSignature known = signature;
        if (known.kernel().module().isClosed()) {
            if (module.isClosed()) {
                throw new GlebaError(ErrorKind.CLOSED, "the module of kernel " + name + " is closed");
            }
            known = bind(module.find(name), name, declared);
            Preferences wanted = preferences;
            if (wanted != null) {
                known.kernel().prefer(wanted);
            }
            signature = known;
        }
        return known;
    }

    @Override
    public String sourceKey() {
        return name + " of " + module.sourceKey();
    }

    @Override
    public KernelInspector inspector() {
        return signature().kernel().inspector();
    }

    @Override
    public synchronized void prefer(Preferences more) {
        signature().kernel().prefer(more);
        preferences = more.over(preferences);
    }

    @Override
    public Conduct conduct() {
        return Conduct.BORROWS;
    }

    @Override
    public boolean isCallable() {
        return true;
    }

    @Override
    public Object call(Object[] arguments, String[] names) {
        ForeignSignature current = signature();
        ForeignKernel kernel = current.kernel();
        LaunchOptions options = LaunchOptions.of(lastOptions, name, arguments, names);
        lastOptions = options;
        ForeignArguments packed = current.pack(arguments, arguments.length - names.length);
        if (options.shared() != 0 && kernel.module().format() == ModuleFormat.OPENCL) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "kernel " + name + " has no use for shared: bytes",
                    "an OpenCL kernel takes its local memory as an argument, such as local(f32, 256)");
        }
        LaunchSize.Extent offset = options.offset();
        if (offset != null) {
            packed.startAt(offset);
        }
        Launch.Watcher watcher = session.launchWatcher();
        if (watcher == null) {
            launch(kernel, packed, options);
        } else {
            Launch.Code code =
                    new Launch.ModuleCode(kernel.module(), module.source(), declared == null ? null : declared.given());
            watcher.around(
                    Launch.of(
                            name,
                            code,
                            launchParameters(),
                            arguments,
                            names,
                            kernel.module().context()),
                    () -> launch(kernel, packed, options));
        }
        return Nil.VALUE;
    }

    List<Launch.Parameter> launchParameters() {
        return signature().launchParameters();
    }

    private void launch(ForeignKernel kernel, ForeignArguments packed, LaunchOptions options) {
        Stream stream = options.stream();
        kernel.launch(
                packed,
                options.size(),
                options.axes(),
                options.shared(),
                stream != null ? stream : session.streamFor(kernel.module().context()));
    }

    @Override
    public String typeName() {
        return "kernel";
    }

    @Override
    public String repr() {
        return module.isClosed() ? "<closed kernel " + name + ">" : "<kernel " + signature() + ">";
    }

    @Override
    public String help() {
        return "kernel " + signature()
                + "\n  Launch it with threads: or grid:, and perhaps block:, shared: and stream:.";
    }

    @Override
    public List<String> memberNames() {
        return Tunable.membersAfter("name", "signature", "module");
    }

    @Override
    public @Nullable Object member(String member) {
        if (member.equals("module")) {
            return module;
        }
        ForeignSignature current = signature();
        return switch (member) {
            case "name" -> name;
            case "signature" -> current.toString();
            case "attributes" -> Tunable.attributes(this);
            default -> null;
        };
    }

    @Override
    public @Nullable Builtin method(String member) {
        return Tunable.method(member);
    }
}
