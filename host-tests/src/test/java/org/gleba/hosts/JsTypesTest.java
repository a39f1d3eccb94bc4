package org.gleba.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** types/gleba.d.ts declares the names that there are. */
class JsTypesTest {
    private static final String MEMBER = "(?m)^    (?:readonly )?(\\w+)[(<:]";
    private static final String QUOTED = "\"(\\w+)\"";

    private static Context context;
    private static String declarations;

    @BeforeAll
    static void start() throws IOException {
        declarations = Files.readString(Path.of(System.getProperty("gleba.root"), "types/gleba.d.ts"));
        context = Engines.context().build();
        context.eval("gleba", "install_js(); kernel idle() {}");
    }

    @AfterAll
    static void stop() {
        context.close();
    }

    private static List<String> find(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static List<String> members(String name) {
        return find(
                MEMBER,
                find("(?s)interface " + name + " (.*?)\n  }", declarations).getFirst());
    }

    private static List<String> union(String name) {
        return find(QUOTED, find("(?s)type " + name + " =(.*?);", declarations).getFirst());
    }

    private static List<String> keys(String js) {
        return List.of(context.eval("js", js).as(String[].class));
    }

    @Test
    void builtIns() {
        List<String> declared = new ArrayList<>(members("Builtins"));
        declared.addAll(union("KernelOnlyName"));
        declared.add("bool");
        for (String number : union("NumberName")) {
            for (String lanes : List.of("", "x2", "x3", "x4", "x8", "x16")) {
                declared.add(number + lanes);
            }
        }
        assertThat(declared).hasSameElementsAs(keys("Object.keys(gleba)"));
    }

    @Test
    void buffers() {
        List<String> present =
                new ArrayList<>(context.eval("gleba", "zeros([2, 2])").getMemberKeys());
        present.addAll(keys("Object.getOwnPropertyNames(Object.getPrototypeOf(gleba.zeros(1)))"));
        present.remove("toString");
        present.add("length");
        assertThat(members("Buffer")).hasSameElementsAs(present);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
                    Device;  device();
                    Context; context();
                    Stream;  stream();
                    Event;   stream().record();
                    Kernel;  idle;
                    Module;  idle.module;        idle
                    DType;   f32;
                    Vector;  f32x4(1, 2, 3, 4);
                    Sampler; sampler();
                    Timing;  bench(fn() => 0, runs: 1, warmup: 0);
                    Profile; profile(fn() => 0);
                    Texture; texture(zeros(2));  filter wrap normalized
                    """)
    void otherValues(String type, String sample, String declaredElsewhere) {
        List<String> declared = new ArrayList<>(members(type));
        if (declaredElsewhere != null) {
            declared.addAll(List.of(declaredElsewhere.split(" ")));
        }
        assertThat(declared).hasSameElementsAs(context.eval("gleba", sample).getMemberKeys());
    }
}
