package org.gleba.python;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.jspecify.annotations.Nullable;

/** A sequence with the buffer protocol, which Gleba copies in bulk. */
final class PythonArray extends PythonSequence {
    private static final String DESCRIPTION = "$memory";

    PythonArray(Python python, long number) {
        super(python, number);
    }

    @Override
    public boolean hasMember(String key) {
        return key.equals(DESCRIPTION) || super.hasMember(key);
    }

    @Override
    public @Nullable Object getMember(String key) {
        return key.equals(DESCRIPTION) ? describe() : super.getMember(key);
    }

    /** Python holds the memory in place until this thread next asks it something, or returns to it. */
    private Object describe() {
        List<Object> answer =
                run("memory").stream().map(Objects::requireNonNull).toList();
        MemorySegment segment = MemorySegment.ofAddress((Long) answer.get(0)).reinterpret((Long) answer.get(1));
        return ProxyObject.fromMap(Map.of(
                "segment", (Boolean) answer.get(2) ? segment.asReadOnly() : segment,
                "raw", answer.get(3),
                "format", answer.get(4),
                "itemsize", answer.get(5),
                "shape", ProxyArray.fromList(answer.subList(6, answer.size()))));
    }
}
