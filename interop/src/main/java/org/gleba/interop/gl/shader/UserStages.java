package org.gleba.interop.gl.shader;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.gleba.interop.csource.ShaderLines;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.BuildFailure;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.GlShaders;
import org.gleba.interop.gl.shader.outline.Outline;

/** The stages of a user's program, on their way through the driver. */
final class UserStages {
    private final GlSession session;
    private final int newest;
    private final Map<Stage, ShaderLines> sources = new EnumMap<>(Stage.class);

    UserStages(GlSession session, Map<Stage, ModuleSource> stages) {
        this.session = session;
        newest = 100 * session.integer(GlShaders.GL_MAJOR_VERSION) + 10 * session.integer(GlShaders.GL_MINOR_VERSION);
        stages.forEach((stage, source) -> {
            try {
                sources.put(stage, new ShaderLines(source, newest, session::has));
            } catch (BuildFailure failure) {
                throw new ShaderFailure(stage, failure);
            }
        });
    }

    /** A linked program, and whether any of its stages has a {@link LoopGuard}. */
    record Linked(int program, boolean guarded) {}

    /** Runs inside work. */
    Linked link(boolean guard) {
        Map<Stage, String> texts = new EnumMap<>(Stage.class);
        boolean guarded = guard && sources.values().stream().anyMatch(source -> LoopGuard.suits(source.code()));
        for (Stage stage : sources.keySet()) {
            texts.put(stage, text(stage, guarded).text());
        }
        Linker.Result result = new Linker(session).link(texts);
        Linker.Report report = result.report();
        if (!report.failed()) {
            requireMain(result.program());
            return new Linked(result.program(), guarded);
        } else if (guarded) {
            // If the user's own text is at fault, this throws the messages that are about that alone.
            GlShaders.glDeleteProgram(link(false).program());
            throw new GlebaError(
                    ErrorKind.COMPILE,
                    "llvmpipe cuts long loops short, and this shader leaves no room for the check of that",
                    "the check needs one storage buffer; the driver says: "
                            + report.log().strip());
        }
        Stage stage =
                report.stage() != null ? report.stage() : DriverLog.blamed(report.log(), List.copyOf(sources.keySet()));
        throw new ShaderFailure(stage, new BuildFailure(trace(text(stage, false), report)));
    }

    /** NVIDIA's driver links a compute shader that has none. */
    private void requireMain(int program) {
        sources.forEach((stage, source) -> {
            if (source.code().stream().noneMatch(token -> token.is("main"))) {
                GlShaders.glDeleteProgram(program);
                Linker.Report report = new Linker.Report(true, stage, "error: the shader has no function main");
                throw new ShaderFailure(stage, new BuildFailure(trace(text(stage, false), report)));
            }
        });
    }

    /** Runs inside work. */
    Introspection introspect(int program) {
        Introspection found = new Introspection(session, program);
        sources.forEach((stage, source) -> {
            Outline outline = new Outline(source.code());
            found.add(
                    stage,
                    outline,
                    new DriverConstants(session, text(stage, false).extensions(), outline));
            if (stage == Stage.FRAGMENT) {
                found.addBuiltInOutput(source.code());
            }
        });
        return found;
    }

    /** Runs inside work. A driver says nothing about text that is in its cache, so it is given text that cannot be. */
    Map<Stage, List<Diagnostic>> warnings() {
        Map<Stage, List<Diagnostic>> warnings = new EnumMap<>(Stage.class);
        for (Stage stage : sources.keySet()) {
            ShaderText text = text(stage, false);
            String stamp = Long.toHexString(ThreadLocalRandom.current().nextLong());
            String fresh = text.text() + "const bool gleba_" + stamp + " = true;\n";
            warnings.put(stage, trace(text, new Linker(session).compile(stage, fresh, 0)));
        }
        return warnings;
    }

    private ShaderText text(Stage stage, boolean guard) {
        return new ShaderText(stage, Objects.requireNonNull(sources.get(stage)), newest, guard);
    }

    private static List<Diagnostic> trace(ShaderText text, Linker.Report report) {
        return DriverLog.parse(report.log(), report.failed()).stream()
                .map(text::trace)
                .distinct()
                .toList();
    }
}
