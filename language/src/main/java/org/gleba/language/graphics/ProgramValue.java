package org.gleba.language.graphics;

import java.util.List;
import org.gleba.interop.foreign.ShaderParameter;
import org.gleba.interop.foreign.ShaderVariable;
import org.gleba.interop.gl.shader.ShaderFailure;
import org.gleba.interop.gl.shader.Stage;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.graphics.RenderProgram;
import org.gleba.language.device.ContextValue;
import org.gleba.language.device.Handle;
import org.gleba.language.device.Session;
import org.gleba.language.modules.ShaderSources;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.MapValue;
import org.jspecify.annotations.Nullable;

/** What {@code gl.program} gives. */
final class ProgramValue extends Handle {
    private static final List<String> MEMBERS = List.of("attributes", "uniforms", "outputs", "log", "context", "close");
    private static final int DEFINES = 3;

    private final RenderProgram program;
    private final ShaderSources sources;
    private final ProgramInputs inputs;

    private ProgramValue(Session session, RenderProgram program, ShaderSources sources) {
        super(session);
        this.program = program;
        this.sources = sources;
        inputs = new ProgramInputs(program.shaders());
    }

    ProgramInputs inputs() {
        return inputs;
    }

    static Builtin maker() {
        // With defaults, JavaScript and Java can name the stages too.
        return new Builtin(
                "program",
                "vertex = nil, fragment = nil, geometry = nil, *, defines = nil",
                "Compiles and links shaders for a canvas to draw with. Each is GLSL, or the path of a file; only geometry may be left out.",
                ProgramValue::make);
    }

    private static Object make(Arguments arguments) {
        Session session = Session.current();
        DeviceContext context = SharingBuiltins.graphics(session).context();
        ShaderSources sources = new ShaderSources();
        sources.add(Stage.VERTEX, arguments.string(0), arguments, DEFINES);
        sources.add(Stage.FRAGMENT, arguments.string(1), arguments, DEFINES);
        if (arguments.has(2)) {
            sources.add(Stage.GEOMETRY, arguments.string(2), arguments, DEFINES);
        }
        try {
            return new ProgramValue(session, new RenderProgram(context, sources.sources()), sources);
        } catch (ShaderFailure failure) {
            throw sources.explain(failure);
        }
    }

    @Override
    public RenderProgram target() {
        return program;
    }

    @Override
    public String typeName() {
        return "program";
    }

    @Override
    public String repr() {
        return "<" + (program.isClosed() ? "closed " : "") + "program on "
                + program.context().device().id() + ">";
    }

    @Override
    public List<String> memberNames() {
        return MEMBERS;
    }

    @Override
    public @Nullable Object member(String name) {
        if (name.equals("close") || !MEMBERS.contains(name)) {
            return null;
        }
        program.requireOpen();
        return switch (name) {
            case "attributes" -> types(program.shaders().inputs());
            case "outputs" -> types(program.shaders().outputs());
            case "uniforms" -> uniforms();
            case "log" -> sources.log(program.warnings());
            default -> new ContextValue(session, program.context());
        };
    }

    private static MapValue types(List<ShaderVariable> variables) {
        MapValue types = new MapValue();
        for (ShaderVariable variable : variables) {
            types.put(variable.name(), variable.type().toString());
        }
        return types;
    }

    private MapValue uniforms() {
        MapValue types = new MapValue();
        for (ShaderParameter parameter : program.shaders().parameters()) {
            types.put(parameter.name(), parameter.toString());
        }
        return types;
    }

    @Override
    public @Nullable Builtin method(String name) {
        return name.equals("close") ? closeMethod("Releases the program.") : null;
    }

    @Override
    public boolean isClosable() {
        return true;
    }

    @Override
    public void close() {
        program.close();
    }
}
