package org.gleba.interop.opencl;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stand-ins for the C headers that files shared with a host program include. OpenCL C has most of them built in. */
final class StandardHeaders {
    private static final String INTEGERS = """
            #ifndef __GLEBA_STDINT_H
            #define __GLEBA_STDINT_H
            typedef char int8_t, int_least8_t, int_fast8_t;
            typedef uchar uint8_t, uint_least8_t, uint_fast8_t;
            typedef short int16_t, int_least16_t;
            typedef ushort uint16_t, uint_least16_t;
            typedef int int32_t, int_least32_t;
            typedef uint uint32_t, uint_least32_t;
            typedef long int64_t, int_least64_t, int_fast16_t, int_fast32_t, int_fast64_t, intmax_t;
            typedef ulong uint64_t, uint_least64_t, uint_fast16_t, uint_fast32_t, uint_fast64_t, uintmax_t;
            """;
    private static final List<String> INTEGER_MACROS = List.of(
            "INT8_MIN SCHAR_MIN",
            "INT8_MAX SCHAR_MAX",
            "UINT8_MAX UCHAR_MAX",
            "INT16_MIN SHRT_MIN",
            "INT16_MAX SHRT_MAX",
            "UINT16_MAX USHRT_MAX",
            "INT32_MIN INT_MIN",
            "INT32_MAX INT_MAX",
            "UINT32_MAX UINT_MAX",
            "INT64_MIN LONG_MIN",
            "INT64_MAX LONG_MAX",
            "UINT64_MAX ULONG_MAX",
            "SIZE_MAX ((size_t)-1)",
            "INT8_C(x) x",
            "UINT8_C(x) x",
            "INT16_C(x) x",
            "UINT16_C(x) x",
            "INT32_C(x) x",
            "UINT32_C(x) ((x) + 0U)",
            "INT64_C(x) ((x) + 0L)",
            "UINT64_C(x) ((x) + 0UL)");
    private static final List<String> DEFINITIONS =
            List.of("NULL ((void *)0)", "offsetof(type, member) __builtin_offsetof(type, member)");
    /** C gives these a name of their own for {@code float}. */
    private static final String MATH = "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc "
            + "exp exp2 expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma log log10 log1p log2 "
            + "logb modf nextafter pow remainder rint round sin sinh sqrt tan tanh tgamma trunc";

    private StandardHeaders() {}

    /** Null if the name is not one of them. */
    static @Nullable String text(String name) {
        return switch (name) {
            case "stdint.h", "inttypes.h" -> INTEGERS + macros(INTEGER_MACROS) + "#endif\n";
            case "stddef.h", "stdio.h", "stdlib.h", "string.h" -> macros(DEFINITIONS);
            case "assert.h" -> macros(List.of("assert(condition) ((void)0)", "static_assert _Static_assert"));
            case "math.h" -> math();
            case "float.h", "limits.h", "stdbool.h" -> "";
            default -> null;
        };
    }

    private static String math() {
        List<String> aliases = new ArrayList<>();
        for (String function : MATH.split(" ", -1)) {
            aliases.add(function + "f " + function);
        }
        return macros(aliases);
    }

    /** A driver may have any of them already. */
    private static String macros(List<String> definitions) {
        StringBuilder text = new StringBuilder();
        for (String definition : definitions) {
            String name = definition.substring(0, definition.replace('(', ' ').indexOf(' '));
            text.append("#ifndef ").append(name).append("\n#define ").append(definition);
            text.append("\n#endif\n");
        }
        return text.toString();
    }
}
