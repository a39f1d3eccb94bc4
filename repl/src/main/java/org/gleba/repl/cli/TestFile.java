package org.gleba.repl.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** The {@code test} blocks of one file, in a context of their own. */
public final class TestFile implements AutoCloseable {
    private final Terminal terminal;
    private final Context context;

    public enum Verdict {
        PASSED,
        FAILED,
        SKIPPED
    }

    /** {@code detail} is a failure's report or a skip's reason. */
    public record Outcome(Verdict verdict, String detail) {}

    public record Case(String name, Supplier<Outcome> body) {}

    public TestFile(Terminal terminal, @Nullable String device) {
        this(terminal, Contexts.builder(terminal, new RunOptions(device, false)));
    }

    public TestFile(Terminal terminal, Context.Builder builder) {
        this.terminal = terminal;
        this.context = builder.option("gleba.Test", "true").build();
    }

    Context context() {
        return context;
    }

    /** Runs the file's top level. If that fails or skips, it is the only case. */
    public List<Case> load(Path file) {
        try {
            Value tests = context.eval(Scripts.file(file.toString()).source());
            List<Case> cases = new ArrayList<>();
            for (long index = 0; index < tests.getArraySize(); index++) {
                Value test = tests.getArrayElement(index);
                cases.add(new Case(test.getMember("name").asString(), () -> run(test)));
            }
            return cases;
        } catch (RuntimeException failure) {
            Outcome outcome = outcomeOf(failure);
            return List.of(new Case("(top level)", () -> outcome));
        }
    }

    private Outcome run(Value test) {
        try {
            test.executeVoid();
            return new Outcome(Verdict.PASSED, "");
        } catch (RuntimeException failure) {
            return outcomeOf(failure);
        }
    }

    private Outcome outcomeOf(RuntimeException failure) {
        if ("skip".equals(Reports.member(failure, "kind"))) {
            return new Outcome(Verdict.SKIPPED, String.valueOf(Reports.member(failure, "message")));
        }
        return new Outcome(Verdict.FAILED, Reports.of(failure, terminal));
    }

    @Override
    public void close() {
        context.close();
    }
}
