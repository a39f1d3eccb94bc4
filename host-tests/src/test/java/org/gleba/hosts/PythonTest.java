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
    void oneBufferPassesThroughEveryHost() {
        Value made = context.eval("python", "gleba.zeros(3)");
        context.eval("gleba", "fn(b) { b[0] = 1 }").execute(made);
        context.eval("js", "b => { b[1] = 2 }").execute(made);
        made.setArrayElement(2, 3);
        Value viaJs = context.eval("js", "b => b").execute(made);
        Value doubled = context.eval("python", "lambda b: (2 * b[::-1]).sum(axis=0).item()")
                .execute(viaJs);
        assertThat(doubled.asDouble()).isEqualTo(12);
        assertThat(context.eval("python", "lambda a, b: a is b")
                        .execute(made, viaJs)
                        .asBoolean())
                .isTrue();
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
