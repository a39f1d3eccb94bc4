package org.gleba.interop.gl.shader;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.foreign.ShaderType;
import org.gleba.interop.gl.GlBackend;
import org.gleba.interop.gl.GlContext;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.GlShaders;
import org.gleba.interop.loader.Needs;
import org.junit.jupiter.api.Test;

/** The layouts that Gleba works out from a shader's text, against those that the driver reports. */
class LayoutsTest {
    private static final int GL_OFFSET = 0x92FC;
    private static final int GL_ARRAY_STRIDE = 0x92FE;
    private static final int GL_MATRIX_STRIDE = 0x92FF;
    private static final List<String> TYPES = List.of(
            "float", "bool", "double", "ivec2", "vec3", "uvec4", "dvec2", "dvec3", "mat2", "mat3", "mat4x2", "mat2x3",
            "dmat3x2");
    private static final List<String> LAYOUTS =
            List.of("", "layout(std140)", "layout(std430)", "layout(std430, row_major)", "layout(packed, row_major)");

    private final Random random = new Random(7);

    @Test
    void randomBlocksLieAsTheDriverHasThem() {
        Needs.openGl();
        GlContext context = (GlContext) new GlBackend().devices().getFirst().open(false);
        GlSession session = context.session();
        try {
            for (int i = 0; i < 25; i++) {
                String text = shader(LAYOUTS.get(i % LAYOUTS.size()));
                ShaderProgram program =
                        ShaderProgram.build(session, Map.of(Stage.COMPUTE, ModuleSource.of(ModuleFormat.GLSL, text)));
                ShaderType block = program.parameters().getFirst().type();
                session.run(() -> new Comparison(session, program.name(), text).compare("B", block, 0));
                program.close();
            }
        } finally {
            context.close();
        }
    }

    private String shader(String layout) {
        return "layout(local_size_x = 1) in;\n"
                + "struct S0 {" + members(0, false) + "};\n"
                + "struct S1 {" + members(1, false) + "};\n"
                + layout + " buffer B {" + members(2, true) + " int last; } b;\n"
                + "void main() { b.last = 1; }";
    }

    private String members(int structs, boolean inBlock) {
        StringBuilder text = new StringBuilder();
        for (int i = 1 + random.nextInt(4); i > 0; i--) {
            boolean struct = structs > 0 && random.nextInt(3) == 0;
            text.append(inBlock && random.nextInt(5) == 0 ? " layout(column_major) " : " ")
                    .append(struct ? "S" + random.nextInt(structs) : TYPES.get(random.nextInt(TYPES.size())))
                    .append(" m" + i)
                    .append(List.of("", "", "", "[3]", "[2][2]").get(random.nextInt(5)))
                    .append(';');
        }
        return text.toString();
    }

    private record Comparison(GlSession session, int program, String text) {
        void compare(String path, ShaderType type, long offset) {
            if (type instanceof ShaderType.Struct struct) {
                for (ShaderType.Field field : struct.fields()) {
                    compare(path + "." + field.name(), field.type(), offset + field.offset());
                }
            } else if (type instanceof ShaderType.Array array) {
                compare(path + "[0]", array.element(), offset);
                if (array.element() instanceof ShaderType.Numeric) {
                    assertEquals(ask(path + "[0]", GL_ARRAY_STRIDE), array.stride(), path + " in " + text);
                }
            } else if (type instanceof ShaderType.Numeric numeric) {
                int stride = numeric.columns() == 1 ? 0 : Math.max(numeric.rowStride(), numeric.columnStride());
                assertEquals(ask(path, GL_OFFSET), offset, path + " in " + text);
                assertEquals(ask(path, GL_MATRIX_STRIDE), stride, path + " in " + text);
            }
        }

        private int ask(String path, int property) {
            int index = GlShaders.glGetProgramResourceIndex(program, GlShaders.GL_BUFFER_VARIABLE, session.text(path));
            assertNotEquals(-1, index, path + " in " + text);
            long asked = session.slots().set(0, property);
            return session.out(at ->
                    GlShaders.glGetProgramResourceiv(program, GlShaders.GL_BUFFER_VARIABLE, index, 1, asked, 1, 0, at));
        }
    }
}
