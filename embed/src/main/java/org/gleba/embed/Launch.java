package org.gleba.embed;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** The size and the options of a launch, as in {@code Launch.grid(8, 8).block(16, 16)}. It is immutable. */
public final class Launch {
    final Map<String, Object> options;

    /** Several sizes. One alone is kept as its number. */
    record Sizes(List<Long> axes) {
        long[] toArray() {
            return axes.stream().mapToLong(Long::longValue).toArray();
        }
    }

    private Launch(Map<String, Object> options) {
        this.options = options;
    }

    /** Exactly so many threads along x, and perhaps y and z. */
    public static Launch threads(long... sizes) {
        return new Launch(Map.of("threads", sizes(sizes)));
    }

    /** So many blocks along x, and perhaps y and z. */
    public static Launch grid(long... sizes) {
        return new Launch(Map.of("grid", sizes(sizes)));
    }

    /** This launch with so many threads in each block. */
    public Launch block(long... sizes) {
        return with("block", sizes(sizes));
    }

    /** This launch with dynamic shared memory, for a module's kernel. */
    public Launch shared(long bytes) {
        return with("shared", bytes);
    }

    /** This launch on a stream, such as {@code gleba.call("stream")} gives. */
    public Launch stream(Value stream) {
        return with("stream", stream);
    }

    private static Object sizes(long[] sizes) {
        return sizes.length == 1
                ? (Object) sizes[0]
                : new Sizes(Arrays.stream(sizes).boxed().toList());
    }

    private Launch with(String name, Object value) {
        Map<String, Object> more = new LinkedHashMap<>(options);
        more.put(name, value);
        return new Launch(more);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Launch launch && options.equals(launch.options));
    }

    @Override
    public int hashCode() {
        return options.hashCode();
    }
}
