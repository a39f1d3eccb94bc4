package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.gleba.tck.PiglitFile.Case;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;

/** Piglit's OpenCL programs, unchanged, give through {@code module} the values that piglit expects. */
@TestInstance(Lifecycle.PER_CLASS)
class PiglitTest {
    /** Files with few kernels that cover values, buffers, local memory, images, samplers, sizes and options. */
    private static final List<String> QUICK = List.of(
            "builtin/atomic/atomic_add-local.cl",
            "builtin/atomic/atomic_int64_cmpxchg-global-return.cl",
            "attributes.cl",
            "constant-load.cl",
            "gegl-rgb-gamma-u8-to-ragabaf.cl",
            "get-global-id.cl",
            "get-work-dim.cl",
            "global-offset.cl",
            "image-read-2d.cl",
            "image-write-2d.cl",
            "sampler.cl",
            "scalar-arithmetic-double.cl",
            "scalar-load-char.program_test",
            "scalar-load-ulong.program_test",
            "vector-load-int4.cl");

    private Path folder;
    private Context context;
    private Value attributes;
    private int passedFiles;
    private int passedCases;

    @BeforeAll
    void open() throws IOException {
        folder = Corpora.piglit();
        context = Corpora.onOpenCl();
        attributes = context.eval("gleba", "device().attributes");
    }

    @AfterAll
    void close() {
        if (context != null) {
            System.out.println("piglit: " + passedFiles + " files passed, with " + passedCases + " cases");
            context.close();
        }
    }

    @TestFactory
    Stream<DynamicTest> programs() throws IOException {
        return DynamicTest.stream(names(), name -> name, this::check);
    }

    private Stream<String> names() throws IOException {
        if (!Machine.runsAll()) {
            return QUICK.stream();
        }
        return Stream.concat(Project.files(folder, ".cl").stream(), Project.files(folder, ".program_test").stream())
                .map(file -> folder.relativize(file).toString());
    }

    private void check(String name) throws IOException {
        PiglitFile file = PiglitFile.read(folder.resolve(name));
        assertThat(file.cases()).as(name).isNotEmpty();
        skipUnlessMet(file);
        assertThat(failures(file)).as(name).isEmpty();
        passedFiles++;
        passedCases += file.cases().size();
    }

    private List<String> failures(PiglitFile file) {
        List<String> options =
                file.list("build_options").stream().map(Corpora::quoted).toList();
        String load = "module(%s, lang: \"opencl\", options: %s)".formatted(Corpora.quoted(file.source()), options);
        Value module = context.eval("gleba", load);
        List<String> failures = new ArrayList<>();
        for (Case test : file.cases()) {
            try {
                new PiglitLaunch(module, test).check(context);
            } catch (AssertionError | PolyglotException failure) {
                failures.add(test.settings().get("name") + ": " + failure.getMessage());
            }
        }
        module.invokeMember("close");
        return failures;
    }

    private void skipUnlessMet(PiglitFile file) {
        List<String> extensions = List.of(attribute("extensions").split(" "));
        for (String extension : file.list("require_device_extensions")) {
            assumeTrue(extensions.contains(extension), "needs " + extension);
        }
        int version = Integer.parseInt(attribute("opencl_c_version").replaceAll("OpenCL C (\\d)\\.(\\d).*", "$1$2"));
        for (String least : file.list("clc_version_min")) {
            assumeTrue(version >= Integer.parseInt(least), "needs OpenCL C " + Integer.parseInt(least) / 10.0);
        }
        for (String names : file.list("device_regex")) {
            String name = context.eval("gleba", "device().name").asString();
            assumeTrue(Pattern.compile(names).matcher(name).find(), "needs a device named " + names);
        }
        assumeTrue(
                file.list("need_image_support").isEmpty()
                        || attribute("image_support").equals("true"),
                "needs images");
        for (Case test : file.cases()) {
            long threads = test.axes("local_size").stream().reduce(1L, Math::multiplyExact);
            assumeTrue(threads <= Long.parseLong(attribute("max_block")), "needs blocks of " + threads + " threads");
        }
    }

    private String attribute(String name) {
        return attributes.getHashValue(name).as(Object.class).toString();
    }
}
