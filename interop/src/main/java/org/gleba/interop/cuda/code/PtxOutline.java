package org.gleba.interop.cuda.code;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The kernels, functions and variables of PTX. It rejects nothing: errors are for the driver to find. */
public final class PtxOutline {
    /** Stands in a function's names for a call through a pointer. */
    private static final String INDIRECT_CALL = ".callprototype";

    private static final List<String> LANDMARKS = List.of("trap", "%envreg1", INDIRECT_CALL);

    /** {@code start} and {@code end} are where the text of its body lies, within the braces. */
    record Function(int start, int end, Set<String> names) {}

    private record Variable(boolean constant, int initialiser, Set<String> names) {}

    private record Head(List<Integer> sizes, List<Integer> requiredBlock) {}

    private final String text;
    private final PtxTokens tokens;
    private final Map<String, Head> kernels = new LinkedHashMap<>();
    private final Map<String, Function> functions = new LinkedHashMap<>();
    private final Map<String, Variable> variables = new LinkedHashMap<>();

    public PtxOutline(String text) {
        this.text = text;
        tokens = new PtxTokens(text, 0);
        while (!tokens.atEnd()) {
            if (tokens.is(".entry") || tokens.is(".func")) {
                function(tokens.is(".entry"));
            } else if (tokens.is(".global") || tokens.is(".const")) {
                variables(tokens.is(".const"));
            } else if (tokens.is("{")) {
                body();
            } else {
                tokens.next();
            }
        }
    }

    /** The driver tells formats apart by their first bytes, so nothing else may be handed to it as PTX. */
    public static boolean isPtx(String text) {
        return new PtxTokens(text, 0).is(".version") && text.indexOf('\0') < 0;
    }

    public List<KernelCode> kernels() {
        List<KernelCode> all = new ArrayList<>();
        for (Map.Entry<String, Head> kernel : kernels.entrySet()) {
            all.add(kernel(kernel.getKey(), kernel.getValue()));
        }
        return all;
    }

    public @Nullable KernelCode kernel(String symbol) {
        Head head = kernels.get(symbol);
        return head == null ? null : kernel(symbol, head);
    }

    private KernelCode kernel(String symbol, Head head) {
        Set<String> reached = reachedFrom(symbol);
        List<String> used = new ArrayList<>(reached);
        used.retainAll(variables.keySet());
        // A grid's barrier is found through this register, and traps if the launch did not make one.
        boolean cooperative = reached.contains("%envreg1") && reached.contains("trap");
        return new KernelCode(
                symbol, head.sizes(), reached.contains("vprintf"), cooperative, head.requiredBlock(), used);
    }

    public List<VariableEntry> variables() {
        List<VariableEntry> all = new ArrayList<>();
        for (Map.Entry<String, Variable> variable : variables.entrySet()) {
            VariableEntry entry =
                    VariableEntry.of(variable.getKey(), variable.getValue().constant());
            if (entry != null) {
                all.add(entry);
            }
        }
        return all;
    }

    /** The text that an array of bytes starts as; null if there is no such variable. */
    public @Nullable String letters(String symbol) {
        Variable variable = variables.get(symbol);
        if (variable == null) {
            return null;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (PtxTokens values = new PtxTokens(text, variable.initialiser());
                !values.atEnd() && !values.is(";");
                values.next()) {
            if (Character.isDigit(values.token().charAt(0))) {
                bytes.write((int) values.number());
            }
        }
        return bytes.toString(StandardCharsets.UTF_8);
    }

    String text() {
        return text;
    }

    /** In the order of the text. */
    Collection<Function> functions() {
        return functions.values();
    }

    private Set<String> reachedFrom(String kernel) {
        Set<String> reached = new LinkedHashSet<>(List.of(kernel));
        Deque<String> pending = new ArrayDeque<>(reached);
        while (!pending.isEmpty()) {
            for (String name : namesIn(pending.remove())) {
                if (reached.add(name)) {
                    pending.add(name);
                }
            }
        }
        return reached;
    }

    private Set<String> namesIn(String symbol) {
        if (symbol.equals(INDIRECT_CALL)) {
            Set<String> callable = new LinkedHashSet<>(functions.keySet());
            callable.removeAll(kernels.keySet());
            return callable;
        }
        Function function = functions.get(symbol);
        Variable variable = variables.get(symbol);
        return function != null ? function.names() : variable != null ? variable.names() : Set.of();
    }

    private void function(boolean isKernel) {
        String symbol = name();
        List<Integer> sizes = new ArrayList<>();
        if (tokens.accept("(")) {
            while (!tokens.atEnd() && !tokens.accept(")")) {
                sizes.add(parameterSize());
            }
        }
        List<Integer> requiredBlock = List.of();
        while (!tokens.atEnd() && !tokens.is("{") && !tokens.is(";")) {
            if (tokens.accept(".reqntid")) {
                requiredBlock = shape();
            } else if (tokens.accept(".pragma")) {
                skipPast(";");
            } else {
                tokens.next();
            }
        }
        if (tokens.is("{")) {
            functions.put(symbol, body());
            if (isKernel) {
                kernels.put(symbol, new Head(sizes, requiredBlock));
            }
        }
    }

    /** Passes the directives, attributes and results that come before a name. */
    private String name() {
        while (!tokens.atEnd() && !tokens.isName()) {
            if (tokens.is("(")) {
                skipPast(")");
            } else {
                tokens.next();
            }
        }
        String name = tokens.token();
        tokens.next();
        return name;
    }

    private int parameterSize() {
        long size = 1;
        while (!tokens.atEnd() && !tokens.is(")") && !tokens.accept(",")) {
            size *= tokens.accept("[") ? tokens.number() : factor(tokens.token());
            tokens.next();
        }
        return Math.clamp(size, 0, Integer.MAX_VALUE);
    }

    private static int factor(String directive) {
        return switch (directive) {
            case ".b16", ".u16", ".s16", ".f16", ".v2" -> 2;
            case ".b32", ".u32", ".s32", ".f32", ".f16x2", ".v4" -> 4;
            case ".b64", ".u64", ".s64", ".f64", ".texref", ".surfref", ".samplerref" -> 8;
            case ".b128" -> 16;
            default -> 1;
        };
    }

    private List<Integer> shape() {
        List<Integer> shape = new ArrayList<>(List.of(1, 1, 1));
        for (int axis = 0; axis < shape.size() && (axis == 0 || tokens.accept(",")); axis++) {
            shape.set(axis, (int) tokens.number());
            tokens.next();
        }
        return shape;
    }

    private Function body() {
        int start = tokens.start() + 1;
        Set<String> names = new LinkedHashSet<>();
        int depth = 0;
        int end;
        boolean operand = false;
        do {
            depth += tokens.is("{") ? 1 : tokens.is("}") ? -1 : 0;
            // The first word of a statement is its instruction, whose name a variable may have too.
            if (LANDMARKS.contains(tokens.token())
                    || (operand && tokens.isName() && !tokens.token().startsWith("%"))) {
                names.add(tokens.token());
            }
            operand = !tokens.is(";") && !tokens.is("{") && !tokens.is("}");
            end = tokens.start();
            tokens.next();
        } while (depth > 0 && !tokens.atEnd());
        return new Function(start, end, names);
    }

    private void variables(boolean constant) {
        do {
            String symbol = name();
            while (tokens.is("[")) {
                skipPast("]");
            }
            int initialiser = tokens.start();
            Set<String> names = new LinkedHashSet<>();
            int depth = 0;
            while (!tokens.atEnd() && !tokens.is(";") && (depth > 0 || !tokens.is(","))) {
                depth += tokens.is("{") ? 1 : tokens.is("}") ? -1 : 0;
                if (tokens.isName()) {
                    names.add(tokens.token());
                }
                tokens.next();
            }
            variables.put(symbol, new Variable(constant, initialiser, names));
        } while (tokens.accept(","));
    }

    private void skipPast(String closer) {
        while (!tokens.atEnd() && !tokens.accept(closer)) {
            tokens.next();
        }
    }
}
