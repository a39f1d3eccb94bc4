package org.gleba.tck.truffle;

import static org.graalvm.polyglot.tck.TypeDescriptor.ANY;
import static org.graalvm.polyglot.tck.TypeDescriptor.ARRAY;
import static org.graalvm.polyglot.tck.TypeDescriptor.BOOLEAN;
import static org.graalvm.polyglot.tck.TypeDescriptor.EXCEPTION;
import static org.graalvm.polyglot.tck.TypeDescriptor.EXECUTABLE;
import static org.graalvm.polyglot.tck.TypeDescriptor.HASH;
import static org.graalvm.polyglot.tck.TypeDescriptor.ITERABLE;
import static org.graalvm.polyglot.tck.TypeDescriptor.ITERATOR;
import static org.graalvm.polyglot.tck.TypeDescriptor.NULL;
import static org.graalvm.polyglot.tck.TypeDescriptor.NUMBER;
import static org.graalvm.polyglot.tck.TypeDescriptor.OBJECT;
import static org.graalvm.polyglot.tck.TypeDescriptor.STRING;
import static org.graalvm.polyglot.tck.TypeDescriptor.array;
import static org.graalvm.polyglot.tck.TypeDescriptor.intersection;
import static org.graalvm.polyglot.tck.TypeDescriptor.union;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.tck.InlineSnippet;
import org.graalvm.polyglot.tck.LanguageProvider;
import org.graalvm.polyglot.tck.ResultVerifier;
import org.graalvm.polyglot.tck.Snippet;

/** Describes Gleba to Truffle's TCK. */
public final class GlebaProvider implements LanguageProvider {
    @Override
    public String getId() {
        return "gleba";
    }

    @Override
    public Map<String, String> additionalOptions() {
        return Map.of("gleba.Device", "cpu");
    }

    @Override
    public Value createIdentityFunction(Context context) {
        return context.eval("gleba", "fn(x) => x");
    }

    /** A host's BigInteger becomes an int, and so is no longer a host object. */
    @Override
    public Snippet createIdentityFunctionSnippet(Context context) {
        ResultVerifier verifier = run -> {
            Value given = run.getParameters().getFirst();
            boolean adopted = given.isHostObject() && given.isNumber() && run.getException() == null;
            if (!adopted || !given.asBigInteger().equals(run.getResult().asBigInteger())) {
                ResultVerifier.getIdentityFunctionDefaultResultVerifier().accept(run);
            }
        };
        return Snippet.newBuilder("identity", createIdentityFunction(context), ANY)
                .parameterTypes(ANY)
                .resultVerifier(verifier)
                .build();
    }

    @Override
    public List<Snippet> createValueConstructors(Context context) {
        Snippets values = new Snippets(context);
        values.add("nil", NULL);
        values.add("true", BOOLEAN);
        for (String number : List.of("0", "-7", "2 ** 70", "2.5")) {
            values.add(number, NUMBER);
        }
        values.add("\"text\"", STRING);
        values.add("\"x\" * 300 + \"y\"", STRING);
        for (String numbers : List.of("[1, 2]", "0..3", "f32x2(1, 2)")) {
            values.add(numbers, intersection(OBJECT, array(NUMBER)));
        }
        // The TCK wants a member's map, such as a buffer's attributes, in a HashMap's order. It looks less far into
        // items.
        values.add("[buffer([1.5, 2.5]), stream()]", intersection(OBJECT, ARRAY));
        values.add("[]", intersection(OBJECT, ARRAY));
        values.add("[\"a\", [nil]]", intersection(OBJECT, ARRAY));
        values.add("{a: 1, 2: [3]}", intersection(OBJECT, HASH));
        for (String function : List.of("fn(x) => x", "len", "[1].push")) {
            values.add(function, EXECUTABLE);
        }
        values.add("f32", intersection(OBJECT, EXECUTABLE));
        values.add("kernel clear(x) { x[global_id.x] = 0 }; return clear", intersection(OBJECT, EXECUTABLE));
        values.add("struct Pair { x: i32, y: f32 }; return Pair(1, 2)", OBJECT);
        values.add("try { throw \"no\" } catch e { return e }", intersection(OBJECT, EXCEPTION));
        return values.all();
    }

    @Override
    public List<Snippet> createExpressions(Context context) {
        Snippets expressions = new Snippets(context);
        Expressions.addTo(expressions);
        return expressions.all();
    }

    @Override
    public List<Snippet> createStatements(Context context) {
        Snippets statements = new Snippets(context);
        statements.add("let x = a; return x", ANY, ANY);
        statements.add("var x = 0; x = a; return x", ANY, ANY);
        statements.add("var x = 1; x -= a; return x", NUMBER, union(NUMBER, BOOLEAN));
        statements.add("let m = {}; m.key = a; m[1] = a; return m", HASH, ANY);
        statements.add("if a { return 1 } else { return 2 }", NUMBER, BOOLEAN);
        statements.add("while a { break }; return", NULL, BOOLEAN);
        statements.add("try { throw a } catch e { return e.kind }", STRING, ANY);
        statements.add("try { return a } finally { }", ANY, ANY);
        statements.add("throw a; return", Snippets.failing("user", _ -> true), NULL, ANY);
        statements.add(
                "var n = 0; for item in a { n += 1; continue }; return n",
                Snippets.failing("type", given -> isObjectWithoutItems(given.getFirst())),
                NUMBER,
                union(STRING, ARRAY, HASH, ITERABLE, ITERATOR, OBJECT));
        return statements.all();
    }

    /** To the TCK a proxy with members is only an object, but to Gleba it is a map. */
    private static boolean isObjectWithoutItems(Value value) {
        return value.hasMembers()
                && !(value.isString()
                        || value.isNumber()
                        || value.hasArrayElements()
                        || value.isProxyObject()
                        || value.hasHashEntries()
                        || value.hasIterator()
                        || value.isIterator());
    }

    @Override
    public List<Snippet> createScripts(Context context) {
        Snippets scripts = new Snippets(context);
        scripts.add(
                "fn fib(n) => if n < 2 { n } else { fib(n - 1) + fib(n - 2) }; return fib(10)",
                Snippets.giving("55"),
                NUMBER);
        scripts.add("sorted([3, 1, 2]).map(fn(x) => x * x)", Snippets.giving("[1, 4, 9]"), array(NUMBER));
        scripts.add("""
                kernel twice(x: i32[]) { x[global_id.x] *= 2 }
                use x = arange(3)
                twice(x, threads: 3)
                return x.to_list()""", Snippets.giving("[0, 2, 4]"), array(NUMBER));
        return scripts.all();
    }

    @Override
    public List<InlineSnippet> createInlineScripts(Context context) {
        Snippets scripts = new Snippets(context);
        scripts.add("let n = 6\nlet twice = 2 * n\nreturn twice", NUMBER);
        Snippet script = scripts.all().getFirst();
        return List.of(
                InlineSnippet.newBuilder(script, "[1, 2].map(fn(x) => x + 1)")
                        .resultVerifier(Snippets.giving("[2, 3]"))
                        .build(),
                InlineSnippet.newBuilder(script, "n * 7")
                        .locationPredicate(
                                place -> place.getCharacters().toString().startsWith("return"))
                        .resultVerifier(Snippets.giving("42"))
                        .build());
    }

    @Override
    public List<Source> createInvalidSyntaxScripts(Context context) {
        return Stream.of(
                        "let = 1",
                        "fn f( {",
                        "\"open",
                        "1 +",
                        "[1, 2",
                        "if true { } else",
                        "kernel k(x: ) { }",
                        "0x",
                        "1 $ 2")
                .map(text -> Source.newBuilder("gleba", text, text).buildLiteral())
                .toList();
    }
}
