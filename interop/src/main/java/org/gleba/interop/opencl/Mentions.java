package org.gleba.interop.opencl;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which kernels may reach a word such as {@code printf}. Where macros hide the answer, all of them may. */
final class Mentions {
    private final Set<String> reaching = new HashSet<>();
    private boolean all;

    Mentions(Outline outline, boolean hasAllHeaders, List<String> words) {
        Map<String, Set<String>> callers = callers(outline);
        for (Map.Entry<String, List<List<String>>> macro : outline.macros().entrySet()) {
            for (List<String> body : macro.getValue()) {
                for (String token : body) {
                    link(token, macro.getKey(), callers);
                }
            }
        }
        Deque<String> work = new ArrayDeque<>(words);
        while (!work.isEmpty()) {
            for (String caller : callers.getOrDefault(work.remove(), Set.of())) {
                if (reaching.add(caller)) {
                    work.add(caller);
                    all |= caller.isEmpty() || outline.macroHas(caller, "{");
                }
            }
        }
        all |= !hasAllHeaders || (!reaching.isEmpty() && outline.anyMacroHas("##"));
    }

    boolean contains(String kernel) {
        return all || reaching.contains(kernel);
    }

    /** The functions that mention each name. One whose own name is not plain to see is the empty string. */
    private static Map<String, Set<String>> callers(Outline outline) {
        Map<String, Set<String>> callers = new HashMap<>();
        List<Outline.Word> words = outline.words();
        Set<String> names = new HashSet<>();
        boolean inTypedef = false;
        for (int i = 0; i < words.size(); i++) {
            Outline.Word word = words.get(i);
            inTypedef = word.depth() == 0 && !word.is(";") && (inTypedef || word.is("typedef"));
            if (inTypedef) {
                link(word.text(), "", callers);
            }
            if (word.depth() > 0 && word.isName()) {
                for (String name : names.isEmpty() ? Set.of("") : names) {
                    link(word.text(), name, callers);
                }
            } else if (word.depth() == 0 ? word.is(";") : word.depth() == 1 && word.is("}")) {
                names.clear();
            } else if (word.isName() && i + 1 < words.size() && words.get(i + 1).is("(")) {
                names.add(outline.definitions(word.text()).isEmpty() ? word.text() : "");
                if (names.contains("")) {
                    link(word.text(), "", callers);
                }
            }
        }
        return callers;
    }

    private static void link(String callee, String caller, Map<String, Set<String>> callers) {
        callers.computeIfAbsent(callee, _ -> new HashSet<>()).add(caller);
    }
}
