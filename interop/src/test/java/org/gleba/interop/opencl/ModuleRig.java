package org.gleba.interop.opencl;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.backend.DriverModule;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.emit.Bench;
import org.gleba.interop.loader.Needs;

/** Builds and runs modules on an OpenCL device. */
final class ModuleRig implements AutoCloseable {
    static final Geometry ONE = new Geometry(1, 1, 1, 1, 1, 1);

    final Bench bench = new Bench(Needs.openCl());
    private final List<DriverModule> modules = new ArrayList<>();

    static ModuleSource source(
            String text, Path folder, Map<String, String> defines, List<Path> include, String... options) {
        return new ModuleSource(
                ModuleFormat.OPENCL,
                ModuleSource.of(ModuleFormat.OPENCL, text).content(),
                folder.resolve("main.cl"),
                folder,
                new LinkedHashMap<>(defines),
                include,
                List.of(options),
                new LinkedHashMap<>());
    }

    static ModuleSource source(String text, Path folder) {
        return source(text, folder, Map.of(), List.of());
    }

    DriverModule load(String text) {
        return load(source(text, Path.of("").toAbsolutePath()), null);
    }

    DriverModule load(ModuleSource source, Path cacheFolder) {
        modules.add(bench.context.loadModule(source, cacheFolder));
        return modules.getLast();
    }

    /** What a kernel {@code k(global long *)} writes. */
    long result(DriverModule module) {
        long out = bench.buffer(0);
        module.function("k").launch(bench.stream, ONE, 1, 0, new long[] {out, 0, Long.BYTES});
        return bench.read(out, 1)[0];
    }

    @Override
    public void close() {
        bench.finish();
        modules.forEach(DriverModule::close);
        bench.close();
    }
}
