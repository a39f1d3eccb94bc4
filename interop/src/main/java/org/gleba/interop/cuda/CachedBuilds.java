package org.gleba.interop.cuda;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.gleba.interop.cache.DiskCache;
import org.gleba.interop.csource.Includes;
import org.gleba.interop.csource.PreparedCuda;
import org.gleba.interop.csource.Relocation;
import org.gleba.interop.cuda.code.ImageFormat;
import org.gleba.interop.cuda.code.ModuleImage;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.foreign.SourceTree;
import org.gleba.interop.loader.ToolkitHeaders;
import org.jspecify.annotations.Nullable;

/** The images of one module's source. While they are in the disk cache, NVRTC is not even loaded. */
final class CachedBuilds {
    /** Changes whenever the same source would come to be built or described differently. */
    private static final String RECIPE = "4";

    private final ModuleSource source;
    private final int architecture;
    private final Includes includes;
    private final ToolkitHeaders toolkit;
    private final DiskCache cache;
    private final List<String> key = new ArrayList<>();
    private @Nullable SourceBuild build;

    CachedBuilds(
            ModuleSource source,
            int architecture,
            String compiler,
            ToolkitHeaders toolkit,
            @Nullable Path cacheFolder) {
        this.toolkit = toolkit;
        this.source = source;
        this.architecture = architecture;
        includes = Includes.of(source);
        cache = new DiskCache(includes.complete() ? cacheFolder : null);
        key.addAll(List.of("cuda module", RECIPE, PreparedCuda.VERSION, compiler, toolkit.identity()));
        key.add("sm_" + architecture + (source.jit().isEmpty() ? "" : " as PTX"));
        for (Map.Entry<String, String> define : source.defines().entrySet()) {
            key.add("define " + define.getKey() + "\n" + define.getValue());
        }
        for (String option : source.options()) {
            key.add("option " + option);
        }
        key.add("file " + source.file());
        key.add(source.text());
        key.addAll(includes.key());
    }

    SourceTree sources() {
        return Relocation.of(includes, source, source.options());
    }

    ModuleImage module() {
        return image("");
    }

    /** See {@link SourceBuild#instance}. */
    ModuleImage instance(String address) {
        return image(address);
    }

    private ModuleImage image(String address) {
        List<String> whole = new ArrayList<>(key);
        whole.add(address);
        byte[] stored = cache.find(whole);
        ModuleImage image = stored == null ? null : ImageFormat.decode(stored);
        if (image == null) {
            if (build == null) {
                build = new SourceBuild(source, includes, toolkit, architecture);
            }
            image = address.isEmpty() ? build.module() : build.instance(address);
            cache.store(whole, ImageFormat.encode(image));
        }
        return image;
    }
}
