package org.gleba.interop.cuda.code;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A module's variable in device memory.
 *
 * @param constant whether it is in the constant space
 * @param listed false for those that a user would not look for, such as a function's static variables
 * @param type as {@link TypeText} reads it; empty if the compiler has not told it
 */
public record VariableEntry(String name, String symbol, boolean constant, boolean listed, String type) {
    private static final List<String> GENERATED =
            List.of("$", ".", "_ZT", "__unnamed", "__const", "__cudart", "__nv_", "__gleba", "_ZN7__gleba");
    private static final List<String> LIBRARIES =
            List.of("_Z", "__", "std::", "cuda::", "cub::", "thrust::", "nv::", "nvcuda::", "cooperative_groups::");

    /** Null for what a compiler made up, such as a string's bytes. */
    public static @Nullable VariableEntry of(String symbol, boolean constant) {
        if (startsWithAny(symbol, GENERATED)) {
            return null;
        }
        String name = CppName.of(symbol).name();
        return new VariableEntry(name, symbol, constant, !startsWithAny(name, LIBRARIES), "");
    }

    public VariableEntry described(boolean isListed, String text) {
        return new VariableEntry(name, symbol, constant, isListed, text);
    }

    private static boolean startsWithAny(String text, List<String> prefixes) {
        for (String prefix : prefixes) {
            if (text.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
