package org.gleba.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Runs a Java source file in this JVM, in which the languages have started already. */
final class JavaProgram {
    private JavaProgram() {}

    /** Gives what the class that is named like the file prints. */
    static String run(Path file, String... arguments) throws Exception {
        Path classes = Files.createTempDirectory(Path.of("target"), "java");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, out, out, "-proc:none", "-d", classes.toString(), file.toString());
        assertThat(status).as(out.toString(UTF_8)).isZero();
        out.reset();

        PrintStream original = System.out;
        System.setOut(new PrintStream(out, true, UTF_8));
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            start(loader.loadClass(file.getFileName().toString().replace(".java", "")), arguments);
        } finally {
            System.setOut(original);
        }
        return out.toString(UTF_8);
    }

    private static void start(Class<?> program, String[] arguments) throws ReflectiveOperationException {
        Method main = Stream.of(program.getDeclaredMethods())
                .filter(method -> method.getName().equals("main"))
                .findFirst()
                .orElseThrow();
        Constructor<?> constructor = program.getDeclaredConstructor();
        constructor.setAccessible(true);
        main.setAccessible(true);
        main.invoke(
                constructor.newInstance(), main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    }
}
