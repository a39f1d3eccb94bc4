package org.gleba.language.modules;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.gl.shader.ShaderFailure;
import org.gleba.interop.gl.shader.Stage;
import org.gleba.language.values.Arguments;

/** The stages of a program that a script gives, each as GLSL or as the path of a file. */
public final class ShaderSources {
    private final Map<Stage, ModuleSource> sources = new EnumMap<>(Stage.class);
    private final Map<Stage, CompilerLog> logs = new EnumMap<>(Stage.class);

    /** Reads the file, if it is one. The map of defines is the argument at that position. */
    public void add(Stage stage, String textOrPath, Arguments arguments, int definesPosition) {
        ModuleRequest request = new ModuleRequest(
                textOrPath,
                "<" + stage.label() + ">",
                CompilerSettings.defines(arguments, definesPosition, ModuleFormat.GLSL));
        ModuleSource source = request.read();
        sources.put(stage, source);
        logs.put(stage, new CompilerLog(request.name(), source));
    }

    public Map<Stage, ModuleSource> sources() {
        return sources;
    }

    public GlebaError explain(ShaderFailure failure) {
        return Objects.requireNonNull(logs.get(failure.stage())).error(failure.failure());
    }

    public String log(Map<Stage, List<Diagnostic>> warnings) {
        StringJoiner text = new StringJoiner("\n");
        logs.forEach((stage, log) -> {
            List<Diagnostic> own = warnings.getOrDefault(stage, List.of());
            if (!own.isEmpty()) {
                text.add(log.render(own));
            }
        });
        return text.toString();
    }
}
