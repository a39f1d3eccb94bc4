package org.gleba.interop.cache;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps a cache within its limit. A file holds the running total and its complement, so the folder is listed only
 * when the total passes the limit or is damaged.
 */
final class Ledger {
    static final String FILE_NAME = "usage-1";

    private record Stored(File file, long size, long lastUse) implements Comparable<Stored> {
        @Override
        public int compareTo(Stored other) {
            return Long.compare(lastUse, other.lastUse);
        }
    }

    private Ledger() {}

    /** Synchronized because a file lock keeps out only other processes. */
    static synchronized void add(Path folder, long bytes, long limit) throws IOException {
        try (RandomAccessFile ledger =
                        new RandomAccessFile(folder.resolve(FILE_NAME).toFile(), "rw");
                FileLock _ = ledger.getChannel().lock()) {
            long before = read(ledger);
            long total = before < 0 || before > limit - bytes ? evict(folder, limit) : before + bytes;
            ledger.seek(0);
            ledger.writeLong(total);
            ledger.writeLong(~total);
        } catch (OverlappingFileLockException elsewhere) {
            throw new IOException("another copy of Gleba in this process holds the ledger", elsewhere);
        }
    }

    private static long read(RandomAccessFile ledger) throws IOException {
        if (ledger.length() < 2 * Long.BYTES) {
            return -1;
        }
        long total = ledger.readLong();
        return ledger.readLong() == ~total ? total : -1;
    }

    /** Leaves a quarter free, so that the next listing is far off, and gives the size of what remains. */
    private static long evict(Path folder, long limit) {
        List<Stored> entries = new ArrayList<>();
        long total = 0;
        File[] files = folder.toFile().listFiles();
        for (File file : files == null ? new File[0] : files) {
            if (file.getName().endsWith(Entry.SUFFIX)) {
                entries.add(new Stored(file, file.length(), file.lastModified()));
                total += entries.getLast().size();
            }
        }
        entries.sort(null);
        for (Stored entry : entries) {
            if (total > limit - limit / 4 && entry.file().delete()) {
                total -= entry.size();
            }
        }
        return total;
    }
}
