package org.gleba.interop.gl.shader;

import static org.gleba.interop.foreign.Diagnostic.Severity.ERROR;
import static org.gleba.interop.foreign.Diagnostic.Severity.WARNING;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.gleba.interop.gl.shader.DriverLog.Message;
import org.junit.jupiter.api.Test;

class DriverLogTest {
    private static final List<Stage> DRAWING = List.of(Stage.VERTEX, Stage.FRAGMENT);

    @Test
    void readsEachMakersForm() {
        String log = """
                0:12(5): error: `x' undeclared
                0:3(1): preprocessor error: #error stop
                0(7) : warning C7050: "y" might be used before being initialized
                0(9) : fatal error C9999: too deep
                ERROR: 0:4: 'z' : undeclared identifier
                """;
        assertEquals(
                List.of(
                        new Message(ERROR, 12, 5, "'x' undeclared"),
                        new Message(ERROR, 3, 1, "#error stop"),
                        new Message(WARNING, 7, 0, "\"y\" might be used before being initialized"),
                        new Message(ERROR, 9, 0, "too deep"),
                        new Message(ERROR, 4, 0, "'z' : undeclared identifier")),
                DriverLog.parse(log, true));
    }

    @Test
    void keepsAFailuresLogThatItCannotRead() {
        assertEquals(
                List.of(new Message(ERROR, 0, 0, "the driver rejected the shader\nout of registers")),
                DriverLog.parse("out of registers\n", true));
        assertEquals(List.of(), DriverLog.parse("compiled well\n", false));
    }

    @Test
    void blamesTheStageThatALinkerNames() {
        assertEquals(Stage.VERTEX, DriverLog.blamed("Vertex info\n---\n(0) : error C3001: no program", DRAWING));
        assertEquals(Stage.VERTEX, DriverLog.blamed("error: vertex shader lacks `main'", DRAWING));
        assertEquals(Stage.FRAGMENT, DriverLog.blamed("error: too many uniforms", DRAWING));
    }
}
