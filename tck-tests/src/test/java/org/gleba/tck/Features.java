package org.gleba.tck;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gleba.repl.cli.Transcript;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;

/** Asks the running product whether it has what a page names: {@code f}, {@code b.member(option:)} or {@code --flag}. */
final class Features implements AutoCloseable {
    private static final String SAMPLES = """
            kernel k() {}
            let d = device()
            let c = context()
            let m = k.module
            let b = zeros([2, 2])
            let t = texture(b)
            let s = stream()
            let e = s.record()
            let canvas = gl.canvas(1, 1)
            """;
    private static final Pattern FEATURE = Pattern.compile("(\\w+(?:\\.\\w+)?)(?:\\((\\w+:(?:, \\w+:)*)\\))?");

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final Context context = Context.newBuilder("gleba")
            .option("gleba.Device", "cpu")
            .allowNativeAccess(true)
            .out(printed)
            .build();

    Features() {
        context.eval("gleba", SAMPLES);
    }

    boolean has(String feature) {
        if (feature.startsWith("--")) {
            return List.of(Transcript.of("--help").out().split("[\\s=,\\[\\]]+"))
                    .contains(feature);
        } else if (feature.equals("with")) {
            return runs("with c { }");
        }
        Matcher parts = FEATURE.matcher(feature);
        if (!parts.matches() || !runs(parts.group(1))) {
            return false;
        }
        String options = parts.group(2);
        return options == null
                || List.of(options.split(":(, )?")).stream().allMatch(option -> takes(parts.group(1), option));
    }

    private boolean takes(String function, String option) {
        if (function.equals("k")) {
            return runs("k(" + (option.equals("grid") ? "grid: 1" : "threads: 1, " + option + ": nil") + ")");
        }
        printed.reset();
        String signature = runs("help(" + function + ")") ? printed.toString(StandardCharsets.UTF_8) : "";
        return Pattern.compile("\\A[\\w.]+\\((.*, )?" + option + "[ ,)]")
                .matcher(signature)
                .find();
    }

    private boolean runs(String code) {
        try {
            context.eval("gleba", code);
            return true;
        } catch (PolyglotException failure) {
            if (failure.isInternalError()) {
                throw failure;
            }
            return false;
        }
    }

    @Override
    public void close() {
        context.close();
    }
}
