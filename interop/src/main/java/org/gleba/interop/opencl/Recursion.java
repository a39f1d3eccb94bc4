package org.gleba.interop.opencl;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.opencl.Outline.Word;
import org.jspecify.annotations.Nullable;

/**
 * Finds functions that call themselves, which OpenCL C forbids and PoCL inlines for ever at the first launch. Only
 * calls that are sure count: none that a macro or a condition might change.
 */
final class Recursion {
    private static final int MAX_DEPTH = 500;

    private final Map<String, Set<String>> callees = new HashMap<>();
    private final Set<String> visited = new HashSet<>();
    private final Set<String> calling = new HashSet<>();

    Recursion(Outline outline) {
        Set<String> unsure = new HashSet<>(outline.macros().keySet());
        List<Word> words = outline.words();
        Word function = null;
        for (int i = 0; i + 1 < words.size(); i++) {
            Word word = words.get(i);
            boolean opensList = word.isName() && words.get(i + 1).is("(");
            if (word.depth() > 0) {
                if (opensList && function != null && word.region().equals(function.region())) {
                    callees.computeIfAbsent(function.text(), _ -> new HashSet<>())
                            .add(word.text());
                }
                function = word.depth() == 1 && word.is("}") ? null : function;
            } else if (opensList || word.is(";")) {
                function = opensList && !word.is("sizeof") ? word : null;
            } else if (word.is("{") && function != null && callees.put(function.text(), new HashSet<>()) != null) {
                unsure.add(function.text());
            }
        }
        callees.keySet().removeAll(unsure);
    }

    /** A recursive function that this one reaches. */
    @Nullable
    String from(String function) {
        if (calling.contains(function)) {
            return function;
        }
        if (calling.size() == MAX_DEPTH || !visited.add(function)) {
            return null;
        }
        calling.add(function);
        for (String callee : callees.getOrDefault(function, Set.of())) {
            String found = from(callee);
            if (found != null) {
                return found;
            }
        }
        calling.remove(function);
        return null;
    }
}
