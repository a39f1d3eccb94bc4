package org.gleba.interop.gl.module;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverFunction;
import org.gleba.interop.backend.DriverModule;
import org.gleba.interop.csource.Includes;
import org.gleba.interop.csource.Relocation;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.foreign.SourceTree;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.shader.ShaderFailure;
import org.gleba.interop.gl.shader.ShaderProgram;
import org.gleba.interop.gl.shader.Stage;
import org.jspecify.annotations.Nullable;

/** A user's compute shader. Its one kernel is {@code main}, which also goes by the name of its file. */
public final class ShaderModule implements DriverModule {
    private static final String MAIN = "main";

    private final DriverContext context;
    private final GlSession session;
    private final ShaderProgram program;
    private final String alias;
    private final ModuleSource source;
    private final Includes includes;

    public ShaderModule(DriverContext context, GlSession session, ModuleSource source) {
        this.context = context;
        this.session = session;
        this.source = source;
        includes = Includes.of(source);
        Path file = source.file();
        String fileName = file == null ? MAIN : String.valueOf(file.getFileName());
        alias = fileName.indexOf('.') > 0 ? fileName.substring(0, fileName.indexOf('.')) : fileName;
        try {
            program = ShaderProgram.build(session, Map.of(Stage.COMPUTE, source));
        } catch (ShaderFailure rejection) {
            throw rejection.failure();
        }
    }

    @Override
    public List<String> kernels() {
        return List.of(MAIN);
    }

    @Override
    public List<Diagnostic> diagnostics() {
        return program.warnings().getOrDefault(Stage.COMPUTE, List.of());
    }

    @Override
    public @Nullable DriverFunction function(String name) {
        return name.equals(MAIN) || name.equals(alias) ? new ShaderFunction(context, session, program, name) : null;
    }

    @Override
    public @Nullable Global global(String name) {
        return null;
    }

    @Override
    public SourceTree sources() {
        return Relocation.of(includes, source, List.of());
    }

    @Override
    public List<String> globals() {
        return List.of();
    }

    @Override
    public void close() {
        program.close();
    }
}
