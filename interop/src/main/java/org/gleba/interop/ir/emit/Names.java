package org.gleba.interop.ir.emit;

import java.util.HashMap;
import java.util.Map;

/**
 * Turns any text into an identifier of its own. Each ends in an underscore, or in an underscore and a number, as no
 * keyword, built-in or name of the emitter's does.
 */
final class Names {
    private static final int MAX_LENGTH = 40;

    private final Map<String, Integer> uses = new HashMap<>();

    String fresh(String hint) {
        String stem = stem(hint);
        if (stem.equals("gl") || stem.startsWith("gl_")) {
            stem = "v" + stem; // GLSL keeps such names for itself.
        }
        int count = uses.getOrDefault(stem, 0) + 1;
        uses.put(stem, count);
        return count == 1 ? stem + "_" : stem + "_" + count;
    }

    /** Lower-case letters, digits and inner underscores, with a letter first. */
    static String stem(String hint) {
        StringBuilder stem = new StringBuilder();
        boolean gap = false;
        for (int i = 0; i < hint.length() && stem.length() < MAX_LENGTH; i++) {
            char c = hint.charAt(i);
            if (c >= 128 || !Character.isLetterOrDigit(c)) {
                gap = !stem.isEmpty();
            } else {
                stem.append(gap ? "_" : "").append(Character.toLowerCase(c));
                gap = false;
            }
        }
        return stem.isEmpty() || Character.isDigit(stem.charAt(0)) ? "v" + stem : stem.toString();
    }
}
