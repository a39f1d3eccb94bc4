package org.gleba.interop.opencl;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.gleba.interop.csource.Includes;
import org.gleba.interop.csource.Relocation;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.foreign.SourceTree;
import org.jspecify.annotations.Nullable;

/** What the driver is given to build a module. A cached module seldom needs the text, so that is made on demand. */
final class ModuleText {
    private final ModuleSource source;
    private final OpenClDevice device;
    private final Includes includes;
    private final ModuleOptions options;
    private @Nullable FlatSource flat;

    ModuleText(ModuleSource source, OpenClDevice device) {
        this.source = source;
        this.device = device;
        options = ModuleOptions.of(source);
        includes = Includes.of(new ModuleSource(
                source.format(),
                source.content(),
                source.file(),
                source.folder(),
                source.defines(),
                source.include(),
                options.folders(),
                source.jit(),
                source.readable()));
    }

    ModuleSource source() {
        return source;
    }

    SourceTree sources() {
        return Relocation.of(includes, source, ModuleOptions.split(source.options()));
    }

    /** Whether every file that the compiler reads is known, so that its work may be cached. */
    boolean isComplete() {
        return includes.complete();
    }

    List<String> key(String purpose) {
        List<String> key = new ArrayList<>(List.of("opencl module", Integer.toString(BuiltModule.VERSION), purpose));
        key.addAll(List.of(
                device.identity(),
                options.flags(),
                options.defines(),
                includes.main().text()));
        key.addAll(includes.key());
        return key;
    }

    FlatSource flat() {
        if (flat == null) {
            flat = new FlatSource(includes, options.defines());
        }
        return flat;
    }

    String flags() {
        return isComplete() ? options.flags() : options.flags() + flat().folderOptions(source.folder());
    }

    String flagsWithoutInfo() {
        return flags().substring(ModuleOptions.ARGUMENT_INFO.length());
    }

    /**
     * The first line steers the driver's own cache. PoCL's ignores layout, and would give the line numbers of an
     * earlier text; others forget warnings and overlook headers, so they are always made to compile. NVIDIA's
     * looks at preprocessed text, in which a macro would leave no trace.
     */
    String followedBy(String appendix) {
        String text = flat().text();
        long stamp =
                device.isPocl() ? text.hashCode() : ThreadLocalRandom.current().nextLong();
        return "typedef int __gleba_stamp_" + Long.toHexString(stamp) + ";" + text + appendix;
    }
}
