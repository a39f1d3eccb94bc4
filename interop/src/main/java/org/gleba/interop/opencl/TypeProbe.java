package org.gleba.interop.opencl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.gleba.interop.opencl.Declarations.Declared;
import org.jspecify.annotations.Nullable;

/**
 * Empty kernels that make the compiler answer questions about types, with nothing run. Each answer is the bounds of an
 * array type that a parameter points to, which argument info spells out.
 */
final class TypeProbe {
    static final String FILE = "gleba-probe";
    /** The first lines of any text that follows the user's. Unfinished source cannot run on into them. */
    static final String START = "#line 1 \"" + FILE + "\"\n#pragma clang diagnostic ignored \"-Weverything\"\n"
            + "__extension__ enum __gleba_enum { __gleba_value };\n";

    private static final String KERNEL = "__gleba_probe_";
    /** Their parameters fit the 1024 bytes that every device allows. */
    private static final int QUESTIONS_PER_KERNEL = 60;

    private static final int MAX_QUESTIONS = 8192;
    private static final List<String> KINDS = kinds();

    /** About a type or a field, and the fields that it defines on the spot. */
    record Question(int number, Declared subject, List<Question> fields) {}

    /**
     * @param builtIn the name of its type or, for an array, of its elements; null if that is not one of OpenCL's
     * @param offset from the start of the outermost struct
     * @param size 0 where it was not asked for, as is {@code elementSize}
     */
    record Answer(@Nullable String builtIn, long offset, long alignment, long size, long elementSize) {}

    private final List<Question> questions = new ArrayList<>();
    private final List<String> parameters = new ArrayList<>();
    private final StringBuilder typedefs = new StringBuilder();
    private final Map<String, String> bounds = new HashMap<>();

    static boolean isProbe(String kernel) {
        return kernel.startsWith(KERNEL);
    }

    List<Question> questions() {
        return questions;
    }

    void ask(Declared type) {
        boolean sized = type.ranks() > 0 || type.fields() != null;
        String element = type.ranks() == 0
                ? type.name()
                : "__typeof__((*(" + type.name() + " *)0)" + "[0]".repeat(type.ranks()) + ")";
        String sizes = sized ? "[sizeof(" + type.name() + ")][sizeof(" + element + ")]" : "[1][1]";
        String alignment = sized ? "1 + __alignof__(" + element + ")" : "1";
        int number = add(List.of(type.region()), "[1 + __GLEBA_KIND(" + element + ")][1][" + alignment + "]", sizes);
        questions.add(new Question(number, type, askFields(type, element, "", List.of(type.region()))));
    }

    /** For a name that argument info gave, which needs no declaration. */
    void askSize(String type) {
        ask(new Declared(type, FlatSource.REGION + 0, "", List.of(), 0, false));
    }

    void askImage(String type, String access) {
        StringBuilder kind = new StringBuilder("[1");
        for (String image : BuiltInTypes.IMAGES) {
            kind.append(term(type, access + " " + image, KINDS.indexOf(image)));
        }
        Declared subject = new Declared(type, FlatSource.REGION + 0, "", null, 0, false);
        int number = add(List.of(subject.region()), kind + "][1][1]", "[1][1]");
        questions.add(new Question(number, subject, List.of()));
    }

    private List<Question> askFields(Declared parent, String owner, String prefix, List<String> regions) {
        List<Question> asked = new ArrayList<>();
        List<Declared> fields = parent.fields();
        for (Declared field : fields == null || parent.pointer() ? List.<Declared>of() : fields) {
            if (parameters.size() > MAX_QUESTIONS) {
                return List.of();
            }
            List<String> needed = new ArrayList<>(regions);
            needed.add(field.region());
            String path = prefix + field.name();
            String first = "[0]".repeat(field.ranks());
            String value = "((" + owner + " *)0)->" + path;
            // The kind's macro repeats its argument many times, so a short name for it saves the compiler much work.
            String element = "__gleba_type_" + parameters.size();
            typedefs.append(within(needed, "typedef __typeof__(" + value + first + ") " + element + ";"));
            String facts = "[1 + __GLEBA_KIND(" + element + ")][1 + __builtin_offsetof(" + owner + ", " + path
                    + ")][1 + __alignof__(" + value + ")]";
            int number = add(needed, facts, "[sizeof(" + value + ")][sizeof(" + value + first + ")]");
            asked.add(new Question(number, field, askFields(field, owner, path + first + ".", needed)));
        }
        return asked;
    }

    /** The facts are the kind, the offset and the alignment, each plus one; no alignment means no sizes. */
    private int add(List<String> regions, String facts, String sizes) {
        int number = parameters.size();
        String start = ", __global char (*__gleba_";
        parameters.add(
                within(regions, start + "facts_" + number + ")" + facts + start + "sizes_" + number + ")" + sizes));
        return number;
    }

    private static String within(List<String> regions, String line) {
        return "#if defined " + String.join(" && defined ", new LinkedHashSet<>(regions)) + "\n" + line + "\n#endif\n";
    }

    /** Empty if there are no questions. */
    String text() {
        if (parameters.isEmpty()) {
            return "";
        }
        StringBuilder text = new StringBuilder(START).append(kindMacro()).append(typedefs);
        for (int first = 0; first < parameters.size(); first += QUESTIONS_PER_KERNEL) {
            text.append("__kernel void ").append(KERNEL).append(first).append("(int __gleba_first\n");
            int end = Math.min(parameters.size(), first + QUESTIONS_PER_KERNEL);
            text.append(String.join("", parameters.subList(first, end))).append(") {}\n");
        }
        return text.toString();
    }

    /** An enum matches an integer type but no other enum, and counts as an {@code int}, as its constants do. */
    private static String kindMacro() {
        StringBuilder text = new StringBuilder();
        StringBuilder always = new StringBuilder();
        StringBuilder halves = new StringBuilder();
        StringBuilder doubles = new StringBuilder();
        for (int kind = 0; kind < KINDS.size() - BuiltInTypes.IMAGES.size(); kind++) {
            String name = KINDS.get(kind);
            boolean isHalves = name.startsWith("half") && !name.equals("half");
            (isHalves ? halves : name.startsWith("double") ? doubles : always).append(term("T", name, kind));
            if (BuiltInTypes.layout(name) != null && !name.contains(" ") && !name.equals("bool")) {
                text.append("#undef ").append(name).append('\n');
            }
        }
        return text + optional("cl_khr_fp16", "__GLEBA_HALVES", halves)
                + optional("cl_khr_fp64", "__GLEBA_DOUBLES", doubles)
                + "#define __GLEBA_KIND(T) (__builtin_types_compatible_p(T, uint)"
                + " && !__builtin_types_compatible_p(T, enum __gleba_enum) ? " + (KINDS.indexOf("int") + 1) + " : 0"
                + always + " __GLEBA_HALVES(T) __GLEBA_DOUBLES(T))\n";
    }

    private static String optional(String extension, String macro, CharSequence terms) {
        return "#ifdef " + extension + "\n#pragma OPENCL EXTENSION " + extension + " : enable\n#define " + macro + "(T)"
                + terms + "\n#else\n#define " + macro + "(T)\n#endif\n";
    }

    private static String term(String type, String builtIn, int kind) {
        return " + __builtin_types_compatible_p(" + type + ", " + builtIn + ") * " + (kind + 1);
    }

    /** Takes the answers from a kernel of {@link #text}. */
    void read(KernelInfo kernel) {
        for (KernelInfo.Argument argument : kernel.arguments()) {
            bounds.put(argument.name(), argument.type());
        }
    }

    /** Null if the preprocessor left the declaration out. */
    @Nullable
    Answer answer(Question question) {
        List<Long> facts = numbers(bounds.getOrDefault("__gleba_facts_" + question.number(), ""));
        List<Long> sizes = numbers(bounds.getOrDefault("__gleba_sizes_" + question.number(), ""));
        if (facts.size() != 3 || sizes.size() != 2 || facts.get(0) > KINDS.size() + 1) {
            return null;
        }
        String builtIn = facts.get(0) < 2 ? null : KINDS.get(facts.get(0).intValue() - 2);
        long alignment = facts.get(2) - 1;
        return alignment == 0
                ? new Answer(builtIn, 0, 0, 0, 0)
                : new Answer(builtIn, facts.get(1) - 1, alignment, sizes.get(0), sizes.get(1));
    }

    /** Empty if the driver does not spell the bounds as numbers. */
    private static List<Long> numbers(String type) {
        List<Long> numbers = new ArrayList<>();
        try {
            for (int open = type.indexOf('['); open >= 0; open = type.indexOf('[', open + 1)) {
                numbers.add(Long.parseLong(type, open + 1, Math.max(open + 1, type.indexOf(']', open)), 10));
            }
        } catch (NumberFormatException _) {
            return List.of();
        }
        return numbers;
    }

    private static List<String> kinds() {
        List<String> kinds = new ArrayList<>(BuiltInTypes.dataNames());
        kinds.add(BuiltInTypes.VOID);
        kinds.add(BuiltInTypes.SAMPLER);
        kinds.addAll(BuiltInTypes.IMAGES);
        return List.copyOf(kinds);
    }
}
