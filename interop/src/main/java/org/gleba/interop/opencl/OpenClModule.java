package org.gleba.interop.opencl;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.backend.DriverFunction;
import org.gleba.interop.backend.DriverModule;
import org.gleba.interop.cache.DiskCache;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.foreign.SourceTree;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.gleba.interop.opencl.bindings.OpenClModules;
import org.jspecify.annotations.Nullable;

/** A program in OpenCL C that someone else wrote. */
final class OpenClModule implements DriverModule {
    private final OpenClContext context;
    private final ModuleText text;
    private final @Nullable Path cacheFolder;
    private final long program;
    private final List<Diagnostic> diagnostics;
    private final Map<String, BuiltModule.Entry> entries = new LinkedHashMap<>();
    private final List<OpenClFunction> functions = new ArrayList<>();

    OpenClModule(OpenClContext context, ModuleSource source, @Nullable Path folder) {
        this.context = context;
        text = new ModuleText(source, context.device());
        cacheFolder = text.isComplete() ? folder : null;
        ModuleBuild.Result result = load();
        program = result.program();
        diagnostics = List.copyOf(result.module().diagnostics());
        for (BuiltModule.Entry entry : result.module().kernels()) {
            entries.put(entry.name(), entry);
        }
    }

    private ModuleBuild.Result load() {
        DiskCache cache = new DiskCache(cacheFolder);
        List<String> key = text.key("");
        byte[] stored = cache.find(key);
        BuiltModule cached = stored == null ? null : BuiltModule.decode(stored);
        if (cached != null) {
            long restored = context.programs().restore(cached.codeBytes(), text.flags());
            if (restored != 0) {
                return new ModuleBuild.Result(restored, cached);
            }
        }
        ModuleBuild.Result built = new ModuleBuild(context, text).run(cacheFolder != null);
        if (built.module().code().hasRemaining()) {
            cache.store(key, built.module().encode());
        }
        return built;
    }

    long kernel(String symbol) {
        return Programs.kernel(program, symbol);
    }

    /** OpenCL 2 allows variables outside the kernels. An older driver does not know the question. */
    boolean hasVariables() {
        Info build = Info.build(program, context.device().handle());
        int size = OpenClModules.CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE;
        return build.has(size) && build.number(size) > 0;
    }

    boolean mayDeclareLocalMemory(String kernel) {
        Outline outline = new Outline(text.flat().text());
        return new Mentions(outline, text.isComplete(), List.of("local", "__local")).contains(kernel);
    }

    /** A kernel from another build of the source, with more text or flags. 0 if the compiler refuses. */
    long variant(String appendix, String moreFlags, String symbol) {
        Programs programs = context.programs();
        DiskCache cache = new DiskCache(cacheFolder);
        String flags = text.flagsWithoutInfo() + " -w" + moreFlags;
        List<String> key = text.key(flags + appendix);
        byte[] code = cache.find(key);
        long other = code == null ? 0 : programs.restore(code, flags);
        if (other == 0) {
            String source = text.followedBy(appendix);
            other = programs.build(source, flags).program();
            if (other == 0) {
                return 0;
            }
            if (cacheFolder != null) {
                cache.store(key, programs.save(other, source));
            }
        }
        try {
            return Programs.kernel(other, symbol);
        } finally {
            OpenCl.clReleaseProgram(other);
        }
    }

    @Override
    public List<String> kernels() {
        return List.copyOf(entries.keySet());
    }

    @Override
    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    @Override
    public @Nullable DriverFunction function(String name) {
        BuiltModule.Entry entry = entries.get(name);
        if (entry == null) {
            return null;
        }
        functions.add(new OpenClFunction(context, this, entry));
        return functions.getLast();
    }

    /** OpenCL gives the host no way to a program's variables. */
    @Override
    public @Nullable Global global(String name) {
        return null;
    }

    @Override
    public SourceTree sources() {
        return text.sources();
    }

    @Override
    public List<String> globals() {
        return List.of();
    }

    @Override
    public void close() {
        for (OpenClFunction function : functions) {
            function.close();
        }
        OpenCl.clReleaseProgram(program);
    }
}
