package org.gleba.stdlib.tuning;

import java.util.List;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.values.Builtin;
import org.jspecify.annotations.Nullable;

/** {@code bench} and {@code tune}. */
public final class TuningBuiltins implements BuiltinPart {
    private static final String BENCH = """
            Times f, with all the work that it gives to any device, and without compiling.
              The result has median, min, max, mean, spread (the interquartile range) and times in seconds, and runs.
              It warms up, then repeats for about budget seconds. runs and warmup give exact numbers of calls instead.
              setup is called before each call of f, and is not timed.""";
    private static final String TUNE = """
            Calls f(cfg) with each combination of a map of lists or ranges, and gives the fastest that works, as a map.
              It also has seconds, trials and remembered. One that cannot compile or launch, or fails an assertion, is passed over.
              where(cfg) chooses combinations. check(cfg, result) rejects one by giving false or failing an assertion.
              reference is what f must return, or a function that gives that, as assert_close compares with rtol and atol.
              Each gets about budget seconds. The buffers that f uses are put back before each call, unless restore is false.
              The winner is kept on disk, unless remember is false. refresh searches again and replaces it.""";

    @Override
    public List<String> names() {
        return List.of("bench", "tune");
    }

    @Override
    public @Nullable Object make(String name) {
        return switch (name) {
            case "bench" -> new Builtin(name, Bench.PARAMETERS, BENCH, Bench::run);
            case "tune" -> {
                Winners winners = Winners.ofCurrentContext();
                yield new Builtin(
                        name, Request.PARAMETERS, TUNE, arguments -> Tuner.run(Request.of(arguments), winners));
            }
            default -> null;
        };
    }
}
