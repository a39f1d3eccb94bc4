package org.gleba.interop.cache;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Compiled kernels in a folder that any number of processes share. A key lists everything that shapes the code. A
 * folder that cannot be read or written only means that nothing is found.
 */
public final class DiskCache {
    private static final long DEFAULT_LIMIT = 256L << 20;

    private final @Nullable Path folder;
    private final long limit;

    /** With no folder, nothing is kept. */
    public DiskCache(@Nullable Path folder) {
        this(folder, DEFAULT_LIMIT);
    }

    DiskCache(@Nullable Path folder, long limit) {
        this.folder = folder;
        this.limit = limit;
    }

    public byte @Nullable [] find(List<String> key) {
        if (folder == null) {
            return null;
        }
        Entry entry = new Entry(key);
        Path path = folder.resolve(entry.fileName());
        File file = path.toFile();
        if (!file.isFile() || file.length() > limit) {
            return null;
        }
        try {
            byte[] code = entry.decode(Files.readAllBytes(path));
            // The time of modification stands for the time of last use.
            file.setLastModified(System.currentTimeMillis());
            return code;
        } catch (IOException _) {
            return null;
        }
    }

    /** Adds or replaces an entry, and says whether that worked. */
    public boolean store(List<String> key, byte[] code) {
        Entry entry = new Entry(key);
        byte[] bytes = entry.encode(code);
        if (folder == null || bytes.length > limit) {
            return false;
        }
        String name = entry.fileName();
        // A draft has an entry's suffix, so that one left by a killed process is evicted in its turn.
        Path draft = folder.resolve(
                "draft-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + name);
        try {
            Files.createDirectories(folder);
            Files.write(draft, bytes, StandardOpenOption.CREATE_NEW);
            Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
            Ledger.add(folder, bytes.length, limit);
            return true;
        } catch (IOException _) {
            draft.toFile().delete();
            return false;
        }
    }
}
