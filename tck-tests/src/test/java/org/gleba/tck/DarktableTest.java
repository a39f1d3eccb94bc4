package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverModule;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.foreign.ForeignParameter;
import org.gleba.interop.foreign.ForeignType;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.foreign.ShaderParameter;
import org.gleba.interop.gpu.Backends;
import org.gleba.interop.opencl.OpenClBackend;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;

/** Darktable's kernels load unchanged, and the name and layout of every parameter are known. */
@TestInstance(Lifecycle.PER_CLASS)
class DarktableTest {
    /** Between them they have structs, vectors, images and local memory. */
    private static final List<String> QUICK = List.of("basic.cl", "channelmixer.cl", "demosaic_vng.cl", "liquify.cl");

    private Path folder;
    private Context context;
    /** A script sees only the name of a struct, so layouts are asked of the back end. */
    private DriverContext driver;

    private int files;
    private int kernels;

    @BeforeAll
    void open() {
        folder = Corpora.darktable();
        context = Corpora.onOpenCl();
        driver = new OpenClBackend().devices().getFirst().open(false);
    }

    @AfterAll
    void close() {
        if (driver != null) {
            System.out.println("darktable: " + files + " files loaded, with " + kernels + " kernels");
            driver.close();
            context.close();
        }
    }

    @TestFactory
    Stream<DynamicTest> programs() throws IOException {
        Stream<Path> chosen = Machine.runsAll()
                ? Project.files(folder, ".cl").stream()
                : QUICK.stream().map(folder::resolve);
        return DynamicTest.stream(chosen, file -> file.getFileName().toString(), this::check);
    }

    private void check(Path file) throws IOException {
        Value module = context.eval("gleba", "module(" + Corpora.quoted(file) + ")");
        DriverModule built = driver.loadModule(source(file), Backends.kernelCache());
        try {
            String[] names = module.getMember("kernels").as(String[].class);
            assertThat(names).isNotEmpty();
            for (String name : names) {
                String signature = module.invokeMember("kernel", name)
                        .getMember("signature")
                        .asString();
                for (ForeignParameter parameter : built.function(name).parameters()) {
                    assertThat(signature).contains(parameter.name() + ": " + parameter.type());
                    assertThat(isKnown(parameter.type()))
                            .as("%s in %s is known", parameter, name)
                            .isTrue();
                }
            }
            files++;
            kernels += names.length;
        } finally {
            built.close();
            module.invokeMember("close");
        }
    }

    private ModuleSource source(Path file) throws IOException {
        MemorySegment text = MemorySegment.ofArray(Files.readAllBytes(file));
        return new ModuleSource(
                ModuleFormat.OPENCL,
                text,
                file,
                folder,
                new LinkedHashMap<>(),
                List.of(),
                List.of(),
                new LinkedHashMap<>());
    }

    private static boolean isKnown(ForeignType type) {
        return switch (type) {
            case ForeignType.Value value -> isKnown(value.layout());
            case ForeignType.Pointer pointer -> isKnown(pointer.element());
            case ForeignType.Local local -> isKnown(local.element());
            case ForeignType.Image image -> image.axes() > 0;
            case ForeignType.Sampler _ -> true;
            case ForeignType.Bytes _, ForeignType.Unsupported _, ShaderParameter _ -> false;
        };
    }

    private static boolean isKnown(CLayout layout) {
        return layout != null && layout.size() > 0 && !layout.leaves().isEmpty();
    }
}
