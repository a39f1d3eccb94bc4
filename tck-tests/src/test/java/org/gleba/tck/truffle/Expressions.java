package org.gleba.tck.truffle;

import static org.graalvm.polyglot.tck.TypeDescriptor.ANY;
import static org.graalvm.polyglot.tck.TypeDescriptor.ARRAY;
import static org.graalvm.polyglot.tck.TypeDescriptor.BOOLEAN;
import static org.graalvm.polyglot.tck.TypeDescriptor.HASH;
import static org.graalvm.polyglot.tck.TypeDescriptor.NUMBER;
import static org.graalvm.polyglot.tck.TypeDescriptor.STRING;

import java.util.List;
import java.util.function.Predicate;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.tck.ResultVerifier;
import org.graalvm.polyglot.tck.TypeDescriptor;

/** Gleba's operators, and the types that they take. */
final class Expressions {
    private static final TypeDescriptor NUMERIC = TypeDescriptor.union(NUMBER, BOOLEAN);

    private Expressions() {}

    static void addTo(Snippets snippets) {
        addArithmetic(snippets);
        for (String operator : List.of("<", "<=", ">", ">=")) {
            snippets.add("a " + operator + " b", BOOLEAN, NUMERIC, NUMERIC);
            snippets.add("a " + operator + " b", BOOLEAN, STRING, STRING);
        }
        snippets.add("[a] == [b]", BOOLEAN, ANY, ANY);
        snippets.add("a == 0", ANY, ANY);
        snippets.add("a != nil", BOOLEAN, ANY);
        snippets.add("not a", BOOLEAN, BOOLEAN);
        snippets.add("true and a", BOOLEAN, BOOLEAN);
        snippets.add("false or a", BOOLEAN, BOOLEAN);
        snippets.add("if a { b } else { nil }", ANY, BOOLEAN, ANY);
        snippets.add("a in [1, \"TEST\", nil]", BOOLEAN, ANY);
        snippets.add("[a]", ARRAY, ANY);
        snippets.add("{key: a}", HASH, ANY);
        snippets.add("\"<${a}>\"", STRING, ANY);
        snippets.add("type(a)", STRING, ANY);
        snippets.add("(fn(x, y = 1) => x)(a, y: 2)", ANY, ANY);
        ResultVerifier unlessEmpty = Snippets.failing("index", given -> isEmptyList(given.getFirst()));
        snippets.add("a[-1]", unlessEmpty, ANY, TypeDescriptor.union(ARRAY, STRING));
        ResultVerifier unlessVector =
                Snippets.failing("type", given -> given.getFirst().toString().startsWith("f32x"));
        snippets.add("len(a[:1])", unlessVector, NUMBER, TypeDescriptor.union(ARRAY, STRING));
    }

    private static void addArithmetic(Snippets snippets) {
        snippets.add("a + b", NUMBER, NUMERIC, NUMERIC);
        snippets.add("a + b", STRING, STRING, STRING);
        snippets.add("a - b", NUMBER, NUMERIC, NUMERIC);
        snippets.add("a * 1.5", NUMBER, NUMERIC);
        snippets.add("-a", NUMBER, NUMERIC);
        snippets.add("+a", NUMBER, NUMERIC);
        snippets.add("a ** 1", NUMBER, NUMERIC);
        for (String operator : List.of("/", "//", "%")) {
            snippets.add("a " + operator + " 7", NUMBER, NUMERIC);
        }
        Predicate<List<? extends Value>> hasFloat = given -> given.stream().allMatch(Expressions::isNumeric)
                && given.stream().anyMatch(Expressions::isFloat);
        for (String operator : List.of("&", "|", "^")) {
            snippets.add("a " + operator + " b", Snippets.failing("type", hasFloat), NUMERIC, NUMERIC, NUMERIC);
        }
        for (String body : List.of("~a", "a << 3", "a >> 3")) {
            snippets.add(body, Snippets.failing("type", hasFloat), NUMBER, NUMERIC);
        }
    }

    private static boolean isEmptyList(Value value) {
        return value.hasArrayElements() && value.getArraySize() == 0;
    }

    private static boolean isNumeric(Value value) {
        return value.isNumber() || value.isBoolean();
    }

    private static boolean isFloat(Value value) {
        return value.isNumber() && value.toString().contains(".");
    }
}
