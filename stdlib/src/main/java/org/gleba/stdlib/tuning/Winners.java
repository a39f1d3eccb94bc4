package org.gleba.stdlib.tuning;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.gleba.interop.cache.DiskCache;
import org.gleba.interop.gpu.Backends;
import org.gleba.language.runtime.ScriptFiles;
import org.jspecify.annotations.Nullable;

/** The findings of earlier searches: on disk where the script may write there, and else as long as its context lives. */
final class Winners {
    private static final int MOST_IN_MEMORY = 256;

    private final DiskCache disk;
    private final SequencedMap<List<String>, Findings> unsaved = new LinkedHashMap<>();

    Winners(@Nullable Path folder) {
        disk = new DiskCache(folder);
    }

    static Winners ofCurrentContext() {
        Path folder = Backends.kernelCache().resolveSibling("tuning");
        return new Winners(ScriptFiles.mayWriteDirectly(folder) ? folder : null);
    }

    synchronized @Nullable Findings find(List<String> key) {
        Findings known = unsaved.get(key);
        byte[] stored = known == null ? disk.find(key) : null;
        return stored == null ? known : Findings.decode(stored);
    }

    synchronized void keep(List<String> key, Findings findings) {
        unsaved.remove(key);
        if (!disk.store(key, findings.encode())) {
            unsaved.put(key, findings);
        }
        if (unsaved.size() > MOST_IN_MEMORY) {
            unsaved.pollFirstEntry();
        }
    }
}
