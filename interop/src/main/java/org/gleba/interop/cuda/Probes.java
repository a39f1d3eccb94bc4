package org.gleba.interop.cuda;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gleba.interop.cuda.code.PtxOutline;

/**
 * The questions that are put to the compiler after a module's source, each of which defines a variable that holds its
 * answer. One that the compiler refuses is asked again in less depth, and then given up.
 */
final class Probes {
    private static final String ANSWER = "__gleba_answer";
    private static final int LINES_EACH = 3;

    private enum Depth {
        FIELDS,
        SIZES,
        NONE
    }

    /** {@code address} is the C++ for the type of its subject's address. */
    private record Probe(int number, String condition, String address, Depth depth) {}

    private final Map<String, Probe> probes = new LinkedHashMap<>();

    /** Says whether the question is new. It is asked only if the preprocessor finds the condition true. */
    boolean ask(String key, String condition, String address) {
        return probes.putIfAbsent(key, new Probe(probes.size(), condition, address, Depth.FIELDS)) == null;
    }

    String text() {
        StringBuilder text = new StringBuilder();
        for (Probe probe : probes.values()) {
            text.append("#if ").append(probe.depth() == Depth.NONE ? "0" : probe.condition());
            text.append("\n__device__ __gleba::Description<" + (probe.depth() == Depth.FIELDS) + ", " + probe.address()
                    + "> ");
            text.append(ANSWER).append(probe.number()).append(";\n#endif\n");
        }
        return text.toString();
    }

    /** Asks less of the probes that a failed compile's log names, and says whether there were any. */
    boolean retreat(String log) {
        String file = Pattern.quote(SourceCompiler.EPILOGUE);
        Matcher place = Pattern.compile(file + "\\((\\d+)\\): error|at line (\\d+) of " + file)
                .matcher(log);
        Set<Integer> blamed = new HashSet<>();
        while (place.find()) {
            blamed.add((Integer.parseInt(place.group(place.group(1) == null ? 2 : 1)) - 1) / LINES_EACH);
        }
        return retreat(probe -> blamed.contains(probe.number()));
    }

    /** Asks for no more than sizes. */
    void leaveOutFields() {
        retreat(probe -> probe.depth() == Depth.FIELDS);
    }

    private boolean retreat(Predicate<Probe> which) {
        boolean any = false;
        for (Map.Entry<String, Probe> entry : probes.entrySet()) {
            Probe probe = entry.getValue();
            if (probe.depth() != Depth.NONE && which.test(probe)) {
                Depth less = probe.depth() == Depth.FIELDS ? Depth.SIZES : Depth.NONE;
                entry.setValue(new Probe(probe.number(), probe.condition(), probe.address(), less));
                any = true;
            }
        }
        return any;
    }

    /** By the keys of the questions that were answered. */
    Map<String, String> answers(PtxOutline outline) {
        Map<String, String> answers = new HashMap<>();
        for (Map.Entry<String, Probe> probe : probes.entrySet()) {
            String answer = outline.letters(ANSWER + probe.getValue().number());
            if (answer != null) {
                answers.put(probe.getKey(), answer);
            }
        }
        return answers;
    }
}
