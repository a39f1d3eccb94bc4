package org.gleba.interop.gpu;

import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The host's copy of parts of an allocation, in windows of one size. The windows start small after each write, and
 * grow while reads keep missing. The context's lock guards it.
 */
final class Mirror {
    private static final int LARGEST_WINDOW = 4 << 20;
    private static final int GROWTH = 64;

    private final Map<Long, SoftReference<byte[]>> windows = new HashMap<>();
    private int windowBytes;
    /** The {@link Block#version} that the windows show. */
    private long version = -1;

    /** The window that holds the position, if it is here and current. */
    byte @Nullable [] find(long position, long current) {
        SoftReference<byte[]> window = current == version ? windows.get(position / windowBytes) : null;
        return window == null ? null : window.get();
    }

    /** Where the position is in its window. */
    int within(long position) {
        return (int) (position % windowBytes);
    }

    /** The size of the window to fetch after a miss. */
    int nextSize(int least, long current) {
        return current == version ? Math.clamp((long) windowBytes * GROWTH, least, LARGEST_WINDOW) : least;
    }

    void keep(long start, int size, byte[] window, long current) {
        if (current != version || size != windowBytes) {
            windows.clear();
            version = current;
            windowBytes = size;
        }
        windows.put(start / size, new SoftReference<>(window));
    }

    /** Follows the host's own write, which took the block from the version {@code before} to the next. */
    void edit(long position, byte[] bytes, long before) {
        if (before != version) {
            return;
        }
        version++;
        for (int done = 0; done < bytes.length; ) {
            int start = within(position + done);
            int count = Math.min(bytes.length - done, windowBytes - start);
            byte[] window = find(position + done, version);
            if (window != null) {
                System.arraycopy(bytes, done, window, start, count);
            }
            done += count;
        }
    }
}
