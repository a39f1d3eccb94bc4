package org.gleba.interop.csource;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** Headers that NVRTC lacks or cannot read. They are given as empty, since the prelude has what device code needs. */
final class StandIns {
    /** The toolkit's headers may include these themselves. */
    static final List<String> ALWAYS = List.of(
            "assert.h",
            "float.h",
            "limits.h",
            "math.h",
            "memory.h",
            "stddef.h",
            "stdint.h",
            "stdio.h",
            "stdlib.h",
            "string.h",
            "cuda.h",
            "cuda_runtime.h",
            "cuda_runtime_api.h");

    private static final List<String> NAMES = List.of(resource("stand-ins.txt").split("\\s+"));

    private StandIns() {}

    static boolean covers(String header) {
        for (String name : NAMES) {
            if (name.endsWith("*") ? header.startsWith(name.substring(0, name.length() - 1)) : name.equals(header)) {
                return true;
            }
        }
        return ALWAYS.contains(header);
    }

    static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(StandIns.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
