package org.gleba.interop.cuda;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.csource.KernelCandidate;
import org.gleba.interop.csource.PreparedCuda;
import org.gleba.interop.csource.VariableCandidate;
import org.gleba.interop.cuda.code.KernelCode;
import org.gleba.interop.cuda.code.KernelEntry;
import org.gleba.interop.cuda.code.PtxOutline;
import org.gleba.interop.cuda.code.UserNames;
import org.gleba.interop.cuda.code.VariableEntry;
import org.jspecify.annotations.Nullable;

/**
 * Matches what a module's source seems to declare with what the compiler made of it. The source only says what to ask
 * about, and how parameters are named: the code decides what exists.
 */
final class Declarations {
    private static final String TEMPLATE = "template ";

    private final Map<String, List<KernelCandidate>> kernels = new LinkedHashMap<>();
    private final Map<String, List<String>> variableMarkers = new LinkedHashMap<>();
    /** Full names by their last part, which is all that the symbol of an {@code extern "C"} kernel has. */
    private final Map<String, String> byLastPart = new HashMap<>();

    Declarations(PreparedCuda source) {
        for (KernelCandidate kernel : source.kernels()) {
            kernels.computeIfAbsent(kernel.name(), _ -> new ArrayList<>()).add(kernel);
            byLastPart.merge(
                    kernel.name().substring(kernel.name().lastIndexOf(':') + 1),
                    kernel.name(),
                    (a, b) -> a.equals(b) ? a : "");
        }
        for (VariableCandidate variable : source.variables()) {
            variableMarkers
                    .computeIfAbsent(variable.name(), _ -> new ArrayList<>())
                    .add(variable.marker());
        }
    }

    /** Asks about all that one compile can answer: the address of an overloaded name has no type. */
    void askFirst(Probes probes) {
        for (Map.Entry<String, List<KernelCandidate>> named : kernels.entrySet()) {
            List<String> plain = new ArrayList<>();
            List<String> templates = new ArrayList<>();
            for (KernelCandidate kernel : named.getValue()) {
                (kernel.template() ? templates : plain).add(kernel.marker());
            }
            String name = named.getKey();
            if (!plain.isEmpty()) {
                probes.ask(name, count(plain) + " == 1 && " + count(templates) + " == 0", addressType(name));
            }
            if (!templates.isEmpty()) {
                probes.ask(TEMPLATE + name, count(templates), "bool *");
            }
        }
        for (Map.Entry<String, List<String>> variable : variableMarkers.entrySet()) {
            probes.ask(variable.getKey(), count(variable.getValue()), addressType(variable.getKey()));
        }
    }

    /** Asks about what only the code revealed, such as overloads and the work of macros, and says if there was any. */
    boolean askRest(Probes probes, PtxOutline outline, Map<String, String> answers) {
        boolean asked = false;
        List<KernelEntry> entries = kernels(outline, answers);
        for (KernelEntry kernel : entries) {
            if (kernel.types().isEmpty() && !kernel.name().contains("<")) {
                String type = kernel.overload().isEmpty() ? addressType(kernel.name()) : "void (*)" + kernel.overload();
                asked |= probes.ask(kernel.name() + kernel.overload(), "1", type);
            }
        }
        for (VariableEntry variable : variables(outline, entries, answers)) {
            if (variable.listed() && variable.type().isEmpty()) {
                asked |= probes.ask(variable.name(), "1", addressType(variable.name()));
            }
        }
        return asked;
    }

    List<KernelEntry> kernels(PtxOutline outline, Map<String, String> answers) {
        List<KernelEntry> entries = new ArrayList<>();
        for (KernelCode code : outline.kernels()) {
            KernelEntry entry = KernelEntry.of(code);
            String declared = byLastPart.getOrDefault(code.symbol(), "");
            String name = declared.isEmpty() ? entry.name() : declared;
            String types = answers.getOrDefault(name + entry.overload(), answers.getOrDefault(name, ""));
            entries.add(new KernelEntry(
                    name,
                    entry.overload(),
                    code,
                    types,
                    parameterNames(name, code.sizes().size())));
        }
        return entries;
    }

    /** With no answers, what the preprocessor left out is not known. */
    List<String> templates(List<KernelEntry> entries, @Nullable Map<String, String> answers) {
        Set<String> names = new LinkedHashSet<>();
        for (Map.Entry<String, List<KernelCandidate>> named : kernels.entrySet()) {
            for (KernelCandidate kernel : named.getValue()) {
                if (kernel.template() && (answers == null || answers.containsKey(TEMPLATE + named.getKey()))) {
                    names.add(named.getKey());
                }
            }
        }
        for (KernelEntry entry : entries) {
            if (entry.name().contains("<")) {
                names.add(UserNames.stem(entry.name()));
            }
        }
        return List.copyOf(names);
    }

    /** The compiler also puts plain constants in device memory. They are listed only if a kernel reads them there. */
    List<VariableEntry> variables(PtxOutline outline, List<KernelEntry> entries, Map<String, String> answers) {
        Set<String> used = new HashSet<>();
        for (KernelEntry entry : entries) {
            used.addAll(entry.code().variables());
        }
        List<VariableEntry> variables = new ArrayList<>();
        for (VariableEntry variable : outline.variables()) {
            boolean declared = variableMarkers.containsKey(variable.name());
            boolean isUsed = used.contains(variable.symbol());
            if (declared || isUsed || variable.listed()) {
                boolean listed = declared || (isUsed && variable.listed());
                variables.add(variable.described(listed, answers.getOrDefault(variable.name(), "")));
            }
        }
        return variables;
    }

    /** Where several definitions could be the kernel's, a parameter has a name only if they agree on it. */
    List<String> parameterNames(String kernel, int count) {
        List<String> names = new ArrayList<>();
        for (KernelCandidate candidate : kernels.getOrDefault(UserNames.stem(kernel), List.of())) {
            List<String> theirs = candidate.parameters();
            boolean possible = theirs.size() == count && candidate.template() == kernel.contains("<");
            for (int i = 0; possible && i < count; i++) {
                if (i == names.size()) {
                    names.add(theirs.get(i));
                } else if (!names.get(i).equals(theirs.get(i))) {
                    names.set(i, "");
                }
            }
        }
        return names;
    }

    private static String addressType(String name) {
        return "decltype(&::" + name + ")";
    }

    private static String count(List<String> markers) {
        StringBuilder sum = new StringBuilder("(0");
        for (String marker : markers) {
            sum.append(" + defined(").append(marker).append(')');
        }
        return sum.append(')').toString();
    }
}
