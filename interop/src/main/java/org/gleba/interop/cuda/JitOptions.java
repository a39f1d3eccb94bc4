package org.gleba.interop.cuda;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.gleba.interop.cuda.bindings.CudaLoading;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** Options for the compiler within the driver. */
final class JitOptions {
    /** A flag has no range. */
    private enum Option {
        MAX_REGISTERS(CudaLoading.CU_JIT_MAX_REGISTERS, 1, 255),
        THREADS_PER_BLOCK(CudaLoading.CU_JIT_THREADS_PER_BLOCK, 1, 1024),
        OPTIMIZATION_LEVEL(CudaLoading.CU_JIT_OPTIMIZATION_LEVEL, 0, 4),
        LINE_INFO(CudaLoading.CU_JIT_GENERATE_LINE_INFO, 0, 0),
        DEBUG_INFO(CudaLoading.CU_JIT_GENERATE_DEBUG_INFO, 0, 0),
        VERBOSE(CudaLoading.CU_JIT_LOG_VERBOSE, 0, 0);

        final int code;
        final int least;
        final int most;

        Option(int code, int least, int most) {
            this.code = code;
            this.least = least;
            this.most = most;
        }

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private JitOptions() {}

    /** The values by the driver's codes. */
    static Map<Integer, Long> encode(Map<String, Object> options) {
        Map<Integer, Long> encoded = new LinkedHashMap<>();
        for (Map.Entry<String, Object> entry : options.entrySet()) {
            Option option = named(entry.getKey());
            encoded.put(option.code, valueOf(option, entry.getValue()));
        }
        return encoded;
    }

    private static Option named(String name) {
        StringJoiner all = new StringJoiner(", ");
        for (Option option : Option.values()) {
            if (option.label().equals(name)) {
                return option;
            }
            all.add(option.label());
        }
        throw new GlebaError(ErrorKind.VALUE, "there is no JIT option `" + name + "`", "the options are " + all);
    }

    private static long valueOf(Option option, Object value) {
        boolean isFlag = option.most == 0;
        if (isFlag && value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        if (!isFlag && value instanceof Long number && number >= option.least && number <= option.most) {
            return number;
        }
        String wanted = isFlag ? "true or false" : "an int from " + option.least + " to " + option.most;
        throw new GlebaError(
                ErrorKind.VALUE, "the JIT option " + option.label() + " must be " + wanted + ", not " + value);
    }
}
