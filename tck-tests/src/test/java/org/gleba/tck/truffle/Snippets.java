package org.gleba.tck.truffle;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.tck.ResultVerifier;
import org.graalvm.polyglot.tck.Snippet;
import org.graalvm.polyglot.tck.TypeDescriptor;

/** Collects snippets, each a function of {@code a} and {@code b}, or of as many of them as it has types for. */
final class Snippets {
    private static final List<String> PARAMETERS = List.of("a", "b");

    private final Context context;
    private final List<Snippet> all = new ArrayList<>();

    Snippets(Context context) {
        this.context = context;
    }

    List<Snippet> all() {
        return all;
    }

    void add(String body, TypeDescriptor result, TypeDescriptor... parameters) {
        add(body, ResultVerifier.getDefaultResultVerifier(), result, parameters);
    }

    /** The TCK takes snippets of the same body for overloads. */
    void add(String body, ResultVerifier verifier, TypeDescriptor result, TypeDescriptor... parameters) {
        String names = String.join(", ", PARAMETERS.subList(0, parameters.length));
        Value function = context.eval(
                "gleba", "fn(" + names + ")" + (body.contains("return") ? " {\n" + body + "\n}" : " => " + body));
        all.add(Snippet.newBuilder(body, function, result)
                .parameterTypes(parameters)
                .resultVerifier(verifier)
                .build());
    }

    /** For what the TCK's types cannot say: these arguments, though of the right types, must give this kind of error. */
    static ResultVerifier failing(String kind, Predicate<List<? extends Value>> arguments) {
        return run -> {
            PolyglotException error = run.getException();
            if (!arguments.test(run.getParameters())) {
                ResultVerifier.getDefaultResultVerifier().accept(run);
            } else if (error == null) {
                throw new AssertionError("expected a " + kind + " error, but got " + run.getResult());
            } else if (error.getGuestObject() == null
                    || !error.getGuestObject().getMember("kind").asString().equals(kind)) {
                throw error;
            }
        };
    }

    static ResultVerifier giving(String text) {
        return run -> {
            if (run.getException() != null) {
                throw run.getException();
            } else if (!run.getResult().toString().equals(text)) {
                throw new AssertionError("expected " + text + ", but got " + run.getResult());
            }
        };
    }
}
