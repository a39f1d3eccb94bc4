package org.gleba.interop.cuda;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.gleba.interop.backend.DriverFunction;
import org.gleba.interop.backend.DriverModule;
import org.gleba.interop.backend.VariableUse;
import org.gleba.interop.cuda.code.Binaries;
import org.gleba.interop.cuda.code.KernelCode;
import org.gleba.interop.cuda.code.KernelEntry;
import org.gleba.interop.cuda.code.KernelIndex;
import org.gleba.interop.cuda.code.ModuleImage;
import org.gleba.interop.cuda.code.UserNames;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.BuildFailure;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.foreign.SourceTree;
import org.gleba.interop.loader.Drivers;
import org.jspecify.annotations.Nullable;

/** CUDA C++, PTX, a cubin or a fatbin in a context, with the instances of its templates that have been asked for. */
final class CudaModule implements DriverModule {
    private final CudaContext context;
    private final Map<Integer, Long> jit;
    /** Null for code that came without source. */
    private final @Nullable CachedBuilds builds;

    private final LoadedImage base;
    private final List<LoadedImage> instances = new ArrayList<>();
    private final KernelIndex index;
    private final ModuleFormat format;
    private final ModuleVariables variables;
    private final Set<Diagnostic> diagnostics = new LinkedHashSet<>();
    /** By symbol, since one kernel has many spellings. */
    private final Map<String, CudaFunction> functions = new HashMap<>();

    static @Nullable CudaModule load(CudaContext context, ModuleSource source, @Nullable Path cacheFolder) {
        return source.format().deviceKind().equals("cuda") ? new CudaModule(context, source, cacheFolder) : null;
    }

    private CudaModule(CudaContext context, ModuleSource source, @Nullable Path cacheFolder) {
        this.context = context;
        format = source.format();
        jit = JitOptions.encode(source.jit());
        builds = source.format() == ModuleFormat.CUDA
                ? new CachedBuilds(
                        source,
                        context.device().architecture(),
                        context.modules().compiler(),
                        context.modules().toolkit(),
                        cacheFolder)
                : null;
        ModuleImage image = builds == null ? Binaries.read(source) : builds.module();
        context.enter();
        base = new LoadedImage(image, jit, source.format() == ModuleFormat.PTX);
        try {
            index = new KernelIndex(
                    source.format() == ModuleFormat.FATBIN ? fatbinKernels(image) : image.kernels(), image.templates());
        } catch (GlebaError failure) {
            base.unload();
            throw failure;
        }
        variables = new ModuleVariables(context, base, image.variables());
        diagnostics.addAll(image.diagnostics());
        diagnostics.addAll(base.diagnostics());
    }

    /** The driver knows which member it chose, and can read compressed ones. A kernel that only it knows may print. */
    private List<KernelEntry> fatbinKernels(ModuleImage image) {
        if (!image.kernels().isEmpty() && !Drivers.CUDA.has("cuModuleEnumerateFunctions")) {
            return image.kernels();
        }
        Map<String, KernelEntry> read = new HashMap<>();
        for (KernelEntry kernel : image.kernels()) {
            read.put(kernel.code().symbol(), kernel);
        }
        List<KernelEntry> kernels = new ArrayList<>();
        for (String symbol : base.symbols()) {
            KernelCode unread = new KernelCode(symbol, List.of(), true, false, List.of(), List.of());
            kernels.add(read.getOrDefault(symbol, KernelEntry.of(unread)));
        }
        return kernels;
    }

    @Override
    public List<String> kernels() {
        return index.names();
    }

    @Override
    public List<Diagnostic> diagnostics() {
        return List.copyOf(diagnostics);
    }

    @Override
    public @Nullable DriverFunction function(String name) {
        KernelEntry ready = index.find(name);
        ModuleImage image = ready == null ? compile(name) : null;
        KernelEntry entry = image == null ? ready : image.kernels().getFirst();
        if (entry == null) {
            return null;
        }
        String symbol = entry.code().symbol();
        CudaFunction function = functions.get(symbol);
        if (function == null) {
            context.enter();
            function = image == null || index.hasSymbol(symbol)
                    ? bind(base, entry, List.of(), useOf(entry))
                    : instantiate(image, entry);
            functions.put(symbol, function);
        }
        return function;
    }

    /** Null if the name is neither a template's instance nor an overload. */
    private @Nullable ModuleImage compile(String name) {
        if (builds == null || UserNames.stem(name).equals(name.strip())) {
            return null;
        }
        String full = index.qualify(name);
        try {
            ModuleImage image = builds.instance(UserNames.address(full == null ? name.strip() : full));
            diagnostics.addAll(image.diagnostics());
            return image;
        } catch (BuildFailure failure) {
            if (failure.firstError().line() != 0) {
                throw failure;
            }
            // A macro may have declared the template, so only the compiler could tell that there is none.
            if (full == null) {
                return null;
            }
            String message = "cannot make the kernel `" + name + "`: " + failure.getMessage();
            throw Failures.of(List.of(), message);
        }
    }

    private CudaFunction instantiate(ModuleImage image, KernelEntry entry) {
        LoadedImage instance = new LoadedImage(image, jit, false);
        instances.add(instance);
        return bind(
                instance,
                entry,
                variables.share(instance, image.variables()),
                ModuleVariables.useOf(image.variables()));
    }

    /** Only PTX tells which variables a kernel names, and a compressed fatbin may have some that it cannot list. */
    private VariableUse useOf(KernelEntry entry) {
        return switch (format) {
            case FATBIN -> VariableUse.WRITES;
            case CUBIN -> variables.useOfAll();
            default -> variables.useOfSymbols(entry.code().variables());
        };
    }

    private CudaFunction bind(
            LoadedImage image, KernelEntry entry, List<CudaFunction.Mirror> mirrors, VariableUse use) {
        long function = image.function(entry.code().symbol());
        List<Integer> sizes = Objects.requireNonNullElse(
                image.parameterSizes(function), entry.code().sizes());
        return new CudaFunction(context, function, entry.code(), entry.parameters(sizes), mirrors, use);
    }

    @Override
    public @Nullable Global global(String name) {
        context.enter();
        return variables.find(name, builds == null);
    }

    @Override
    public @Nullable SourceTree sources() {
        return builds == null ? null : builds.sources();
    }

    @Override
    public List<String> globals() {
        return variables.names();
    }

    @Override
    public void close() {
        context.enter();
        for (LoadedImage instance : instances) {
            instance.unload();
        }
        base.unload();
    }
}
