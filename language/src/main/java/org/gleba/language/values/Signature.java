package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Parameter;
import org.jspecify.annotations.Nullable;

/** The parameters of a function, and how a call's arguments are matched to them. */
public final class Signature {
    /** In a plan: the parameter was not given. */
    public static final int ABSENT = -1;

    /** In a plan: the parameter takes the positional arguments from its own position on. */
    public static final int REST = -2;

    private final String function;
    private final String text;
    private final List<String> names;
    private final boolean[] required;
    private final int positional;
    private final boolean variadic;

    /** Every parameter can be given by position or by name. */
    public Signature(String function, String text, List<String> names, boolean[] required) {
        this(function, text, names, required, names.size(), false);
    }

    private Signature(
            String function, String text, List<String> names, boolean[] required, int positional, boolean variadic) {
        this.function = function;
        this.text = text;
        this.names = names;
        this.required = required;
        this.positional = positional;
        this.variadic = variadic;
    }

    public static Signature of(Expr.Function function) {
        List<String> names = new ArrayList<>();
        List<String> written = new ArrayList<>();
        boolean[] required = new boolean[function.parameters().size()];
        for (Parameter parameter : function.parameters()) {
            Expr otherwise = parameter.defaultValue();
            required[names.size()] = otherwise == null;
            names.add(parameter.name());
            written.add(parameter.name()
                    + (otherwise == null ? "" : " = " + otherwise.span().text()));
        }
        return new Signature(
                function.name() == null ? "fn" : function.name(), String.join(", ", written), names, required);
    }

    /** Reads parameters that are written as {@link Builtin} describes. */
    static Signature parse(String function, String text) {
        String[] parts = text.isEmpty() ? new String[0] : text.split(",");
        List<String> names = new ArrayList<>();
        boolean[] required = new boolean[parts.length];
        int positional = -1;
        boolean variadic = false;
        for (String padded : parts) {
            String part = padded.strip();
            int equals = part.indexOf('=');
            if (part.startsWith("*")) {
                positional = names.size();
                variadic = part.length() > 1;
                if (variadic) {
                    names.add(part.substring(1));
                }
            } else {
                required[names.size()] = equals < 0;
                names.add(equals < 0 ? part : part.substring(0, equals).strip());
            }
        }
        return new Signature(function, text, names, required, positional < 0 ? names.size() : positional, variadic);
    }

    public String function() {
        return function;
    }

    public int parameterCount() {
        return names.size();
    }

    /** As a method has it, whose receiver is the first parameter. That must be positional and have no default. */
    public Signature withoutFirst() {
        int comma = text.indexOf(',');
        return new Signature(
                function,
                comma < 0 ? "" : text.substring(comma + 1).strip(),
                names.subList(1, names.size()),
                Arrays.copyOfRange(required, 1, required.length),
                positional - 1,
                variadic);
    }

    public String name(int parameter) {
        return names.get(parameter);
    }

    /** The parameters that a call can name. */
    public List<String> nameable() {
        return variadic ? names.subList(positional + 1, names.size()) : names;
    }

    /** How many arguments by position it takes to cover the required parameters. */
    int requiredCount() {
        int count = positional;
        while (count > 0 && !required[count - 1]) {
            count--;
        }
        return count;
    }

    boolean isPositional(int parameter) {
        return parameter < positional;
    }

    boolean isVariadic() {
        return variadic;
    }

    /** Whether a parameter of this name is still open after so many arguments by position. */
    boolean canName(String name, int unnamed) {
        return names.indexOf(name) >= (variadic ? positional + 1 : unnamed);
    }

    /** For each parameter: the index of its argument, {@link #ABSENT} or {@link #REST}. */
    @TruffleBoundary
    public int[] plan(int argumentCount, String[] argumentNames) {
        int unnamed = argumentCount - argumentNames.length;
        if (unnamed > positional && !variadic) {
            boolean exact = positional == 0 || required[positional - 1];
            throw mismatch(function + " takes " + (exact ? "" : "at most ") + Errors.count(positional, "argument")
                    + (positional < names.size() ? " by position" : "") + ", not " + unnamed);
        }
        int[] plan = new int[names.size()];
        for (int i = 0; i < plan.length; i++) {
            plan[i] = i < Math.min(unnamed, positional) ? i : ABSENT;
        }
        if (variadic) {
            plan[positional] = REST;
        }
        for (int i = 0; i < argumentNames.length; i++) {
            plan[parameterNamed(argumentNames[i], plan)] = unnamed + i;
        }
        for (int i = 0; i < plan.length; i++) {
            if (plan[i] == ABSENT && required[i]) {
                throw mismatch(function + " is missing the argument '" + names.get(i) + "'");
            }
        }
        return plan;
    }

    private int parameterNamed(String name, int[] plan) {
        int parameter = names.indexOf(name);
        if (parameter < 0 || plan[parameter] == REST) {
            String sentence = function + " has no parameter '" + name + "'";
            String hint = NearNames.hint(name, names);
            throw hint == null ? mismatch(sentence) : new GlebaError(ErrorKind.TYPE, sentence, hint);
        }
        if (plan[parameter] != ABSENT) {
            throw mismatch(function + " got the argument '" + name + "' twice");
        }
        return parameter;
    }

    /** Puts the arguments in the parameters' order, from {@code offset} on in a new array. */
    @ExplodeLoop
    public static @Nullable Object[] arrange(int[] plan, Object[] arguments, int namedCount, int offset) {
        @Nullable Object[] arranged = new Object[offset + plan.length];
        for (int i = 0; i < plan.length; i++) {
            if (plan[i] >= 0) {
                arranged[offset + i] = arguments[plan[i]];
            } else if (plan[i] == REST) {
                arranged[offset + i] = rest(arguments, i, arguments.length - namedCount);
            }
        }
        return arranged;
    }

    @TruffleBoundary
    private static Object[] rest(Object[] arguments, int from, int to) {
        return Arrays.copyOfRange(arguments, Math.min(from, to), to);
    }

    private GlebaError mismatch(String sentence) {
        return new GlebaError(ErrorKind.TYPE, sentence, "it is called as " + this);
    }

    @Override
    public String toString() {
        return function + "(" + text + ")";
    }
}
