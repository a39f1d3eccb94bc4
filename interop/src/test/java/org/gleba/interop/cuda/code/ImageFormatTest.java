package org.gleba.interop.cuda.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.gleba.interop.cuda.Builds;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.Diagnostic.Severity;
import org.junit.jupiter.api.Test;

class ImageFormatTest {
    private static final ModuleImage IMAGE = new ModuleImage(
            new byte[] {1, 2, 3},
            ".version 8.0",
            List.of(new KernelEntry(
                    "n::k",
                    "(float*, Line)",
                    new KernelCode("_ZN1n1kEPf4Line", List.of(8, 16), true, false, List.of(32, 1, 1), List.of("g")),
                    "Pf4 s16  Line]\n@0 i1 @8 f8 .;",
                    List.of("x", ""))),
            List.of("add"),
            List.of(new VariableEntry("g", "g", false, true, "a4 i4 ;")),
            List.of(new Diagnostic(Severity.WARNING, Path.of("a.h"), 3, 7, "unused")));

    @Test
    void theSampleOfVersion1IsStillReadAndWritten() throws IOException {
        try (InputStream in = Objects.requireNonNull(getClass().getResourceAsStream("version-1.image"))) {
            byte[] sample = in.readAllBytes();
            ModuleImage read = Objects.requireNonNull(ImageFormat.decode(sample));
            assertThat(read).usingRecursiveComparison().isEqualTo(IMAGE);
            assertThat(Builds.signature(read.kernels().getFirst())).isEqualTo("x: f32*, Line{16: i8@0 f64@8}");
            assertThat(ImageFormat.encode(IMAGE)).isEqualTo(sample);
        }
    }

    @Test
    void anotherVersionOrAShortEntryIsNotRead() {
        byte[] bytes = ImageFormat.encode(IMAGE);
        for (int length = 0; length < bytes.length; length++) {
            assertThat(ImageFormat.decode(Arrays.copyOf(bytes, length))).isNull();
        }
        bytes[3]++;
        assertThat(ImageFormat.decode(bytes)).isNull();
    }
}
