package org.gleba.interop.loader;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** How much memory the machine has, or the container if that has less. */
public final class MachineMemory {
    private static final Path SUMMARY = Path.of("/proc/meminfo");
    private static final List<String> CONTAINER_LIMITS =
            List.of("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes");

    private MachineMemory() {}

    public static long bytes() {
        // The management beans take tens of milliseconds to start, which Linux can do without.
        long kibibytes = firstNumber(SUMMARY);
        if (kibibytes == Long.MAX_VALUE) {
            return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize();
        }
        long bytes = kibibytes * 1024;
        for (String limit : CONTAINER_LIMITS) {
            bytes = Math.min(bytes, firstNumber(Path.of(limit)));
        }
        return bytes;
    }

    /** The greatest long where the file or the number is missing. */
    private static long firstNumber(Path file) {
        try {
            String text = Files.readString(file);
            int start = 0;
            while (start < text.length() && !Character.isDigit(text.charAt(start))) {
                start++;
            }
            int end = start;
            while (end < text.length() && Character.isDigit(text.charAt(end))) {
                end++;
            }
            return Long.parseLong(text, start, end, 10);
        } catch (IOException | NumberFormatException _) {
            return Long.MAX_VALUE;
        }
    }
}
