package org.gleba.language.hostdata;

import com.oracle.truffle.api.library.Library;
import com.oracle.truffle.api.library.Message;
import com.oracle.truffle.api.library.ReflectionLibrary;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Reaches an ArrayBuffer's own memory, since interop has no bulk write. GraalJS offers it through a public Truffle
 * library, which is found by name so that Gleba does not depend on GraalJS.
 */
final class ArrayBuffers {
    private static final String JS_PACKAGE = "com.oracle.truffle.js.";

    private ArrayBuffers() {}

    /** Null if the value is not GraalJS's own, or wraps another language's buffer. */
    static @Nullable MemorySegment memoryOf(Object buffer) {
        if (!buffer.getClass().getName().startsWith(JS_PACKAGE)) {
            return null;
        }
        try {
            Class<? extends Library> library = Class.forName(
                            JS_PACKAGE + "api.ArrayBufferLibrary",
                            true,
                            buffer.getClass().getClassLoader())
                    .asSubclass(Library.class);
            Object contents = ReflectionLibrary.getUncached().send(buffer, Message.resolve(library, "getContents"));
            return contents instanceof ByteBuffer bytes
                    ? MemorySegment.ofBuffer(bytes.duplicate().clear())
                    : null;
        } catch (Exception _) {
            // Plain interop does the same work, more slowly.
            return null;
        }
    }
}
