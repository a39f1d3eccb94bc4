package org.gleba.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotAccess;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/** The package {@code gleba} in an application's own context. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PythonTest {
    private static final Path SUITE = Path.of("src/test/python").toAbsolutePath();

    private final Context context =
            Engines.context().option("python.PythonPath", SUITE.toString()).build();

    @BeforeAll
    void start() {
        context.initialize("gleba");
        context.eval("python", "import gleba");
    }

    @AfterAll
    void close() {
        context.close();
    }

    @TestFactory
    Stream<DynamicTest> suite() throws IOException {
        try (Stream<Path> files = Files.list(SUITE)) {
            List<String> modules = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.startsWith("test_"))
                    .map(name -> name.replace(".py", ""))
                    .sorted()
                    .toList();
            assertThat(modules).isNotEmpty();
            return modules.stream().flatMap(this::testsOf);
        }
    }

    private Stream<DynamicTest> testsOf(String name) {
        Value module = context.eval("python", "__import__").execute(name);
        return module.getMemberKeys().stream()
                .filter(key -> key.startsWith("test_"))
                .map(key -> dynamicTest(name + "." + key, () -> module.invokeMember(key)));
    }

    @Test
    void aBufferFromElsewhereHasPythonsSyntax() {
        Value made = context.eval("gleba", "zeros(3)");
        made.setArrayElement(2, 3);
        Value twice = context.eval("python", "lambda b: b.__imul__(2)[::-1].sum(axis=0).item()");
        assertThat(twice.execute(made).asDouble()).isEqualTo(6);
        assertThat(made.getArrayElement(2).asDouble()).isEqualTo(6);
    }

    @Test
    void needsNoAccessButToGleba() {
        try (Context sandbox = Context.newBuilder("python", "gleba")
                .allowPolyglotAccess(PolyglotAccess.ALL)
                .option("engine.WarnInterpreterOnly", "false")
                .build()) {
            assertThatThrownBy(() -> sandbox.eval("python", "import gleba")).hasMessageContaining("ModuleNotFound");
            sandbox.initialize("gleba");
            Value result = sandbox.eval("python", """
                    import gleba
                    try:
                        gleba.load("picture.png")
                    except PermissionError as error:
                        refusal = error.kind
                    f"{refusal} {(gleba.buffer(b'abc') + 1).tobytes()}"
                    """);
            assertThat(result.asString()).isEqualTo("permission b'bcd'");
        }
    }
}
