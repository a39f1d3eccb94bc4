package org.gleba.interop.gpu;

import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.gleba.interop.cache.Digest;
import org.gleba.interop.csource.Includes;
import org.gleba.interop.csource.SourceFile;
import org.gleba.interop.foreign.ModuleSource;

/** What a module is made from, its headers included. */
final class SourceDigests {
    private SourceDigests() {}

    static String of(ModuleSource source) {
        Digest digest = new Digest().add(source.content().toArray(ValueLayout.JAVA_BYTE));
        digest.add(source.defines().toString())
                .add(source.options().toString())
                .add(source.jit().toString());
        for (SourceFile header : headersOf(source)) {
            digest.add(header.text());
        }
        return digest.finish();
    }

    static List<Path> filesOf(ModuleSource source) {
        List<Path> files = new ArrayList<>();
        if (source.file() != null) {
            files.add(source.file());
        }
        for (SourceFile header : headersOf(source)) {
            files.add(Objects.requireNonNull(header.path()));
        }
        return files;
    }

    private static List<SourceFile> headersOf(ModuleSource source) {
        return source.format().isText() ? Includes.of(source).headers() : List.of();
    }
}
