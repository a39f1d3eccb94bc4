package org.gleba.interop.opencl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.opencl.TypeProbe.Answer;
import org.gleba.interop.opencl.TypeProbe.Question;
import org.jspecify.annotations.Nullable;

/** What the compiler's answers say about the types that a module names. */
final class TypeTable {
    private static final int MAX_LEAVES = 4096;
    private static final int MAX_DEPTH = 256;

    /** So many values of a layout: more than one for an array. */
    private record Values(CLayout layout, long count) {}

    private record Answered(TypeProbe probe, Question question, Answer answer) {}

    private final Map<String, List<Answered>> types = new HashMap<>();
    private final Map<String, Values> resolved = new HashMap<>();
    private final Set<String> visited = new HashSet<>();

    void learn(TypeProbe probe) {
        for (Question question : probe.questions()) {
            Answer answer = probe.answer(question);
            if (answer != null) {
                types.computeIfAbsent(question.subject().name(), _ -> new ArrayList<>())
                        .add(new Answered(probe, question, answer));
            }
        }
        resolved.clear();
        visited.clear();
    }

    /** The name of the built-in type that a name stands for, or else the name itself. */
    String canonical(String name) {
        for (Answered type : types.getOrDefault(name, List.of())) {
            if (type.answer().builtIn() != null) {
                return type.answer().builtIn();
            }
        }
        return name;
    }

    /** For an array it is that of the elements. Null if it is not known to be plain data. */
    @Nullable
    CLayout layout(String name) {
        Values values = named(name, 0);
        return values == null ? null : values.layout();
    }

    private @Nullable Values named(String name, int depth) {
        CLayout builtIn = BuiltInTypes.layout(name);
        if (builtIn != null) {
            return new Values(builtIn, 1);
        }
        if (depth < MAX_DEPTH && visited.add(name)) {
            for (Answered type : types.getOrDefault(name, List.of())) {
                Values values = values(type, depth + 1);
                if (values != null) {
                    resolved.put(name, renamed(values, name));
                    break;
                }
            }
        }
        return resolved.get(name);
    }

    private static Values renamed(Values values, String name) {
        CLayout layout = values.layout();
        if (layout.form() != CLayout.Form.STRUCT || values.count() != 1) {
            return values;
        }
        String shown = name.substring(name.lastIndexOf(' ') + 1);
        return new Values(new CLayout(shown, layout.form(), layout.size(), layout.leaves()), 1);
    }

    private @Nullable Values values(Answered type, int depth) {
        Values element = element(type, depth);
        Answer answer = type.answer();
        if (element == null || answer.size() == 0) {
            return element;
        }
        boolean fits = element.layout().size() * element.count() == answer.elementSize();
        return fits
                ? new Values(element.layout(), answer.size() / element.layout().size())
                : null;
    }

    private @Nullable Values element(Answered type, int depth) {
        Declarations.Declared subject = type.question().subject();
        Answer answer = type.answer();
        if (answer.builtIn() != null) {
            return named(answer.builtIn(), depth);
        }
        if (subject.pointer()) {
            return new Values(CLayout.of(Scalar.U64), 1);
        }
        if (subject.fields() == null) {
            return named(subject.base(), depth);
        }
        if (answer.elementSize() == 0 || answer.elementSize() > Integer.MAX_VALUE) {
            return null;
        }
        int size = (int) answer.elementSize();
        return new Values(new CLayout(subject.name(), CLayout.Form.STRUCT, size, leaves(type, depth)), 1);
    }

    /** Empty unless the fields account for every byte that is not padding. */
    private List<DType.Leaf> leaves(Answered struct, int depth) {
        List<DType.Leaf> leaves = new ArrayList<>();
        long end = 0;
        long alignment = 1;
        for (Question field : struct.question().fields()) {
            Answer answer = struct.probe().answer(field);
            if (answer == null) {
                continue;
            }
            Values values = values(new Answered(struct.probe(), field, answer), depth);
            long offset = answer.offset() - struct.answer().offset();
            if (values == null || offset < end || !addLeaves(values, offset, leaves)) {
                return List.of();
            }
            alignment = Math.max(alignment, answer.alignment());
            if (offset - end >= answer.alignment()) {
                return List.of();
            }
            end = offset + answer.size();
        }
        boolean complete = struct.answer().elementSize() - end
                < Math.max(alignment, struct.answer().alignment());
        return complete ? List.copyOf(leaves) : List.of();
    }

    private static boolean addLeaves(Values values, long offset, List<DType.Leaf> leaves) {
        CLayout layout = values.layout();
        if (layout.leaves().isEmpty()
                || leaves.size() + values.count() * layout.leaves().size() > MAX_LEAVES) {
            return false;
        }
        for (long i = 0; i < values.count(); i++) {
            for (DType.Leaf leaf : layout.leaves()) {
                leaves.add(new DType.Leaf(leaf.type(), (int) (offset + i * layout.size() + leaf.offset())));
            }
        }
        return true;
    }
}
