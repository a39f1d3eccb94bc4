package org.gleba.interop.csource;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IncludesTest {
    @TempDir
    Path folder;

    private Includes of(String text, String... options) {
        return Includes.of(Sources.in(folder, text, options));
    }

    @Test
    void aNameMeansTheFileBesideItsIncluder() throws IOException {
        Path outer = Sources.write(folder, "common.h", "#include \"sub/a.h\"\n");
        Path a = Sources.write(folder, "sub/a.h", "#include \"common.h\"\n#include \"../common.h\"\n");
        Path inner = Sources.write(folder, "sub/common.h", "");
        Includes includes = of("#include \"common.h\"\n// #include \"absent.h\"\n");
        assertEquals(3, includes.headers().size());
        assertEquals(
                List.of(inner, outer),
                includes.header(a).includes().stream().map(Include::target).toList());
    }

    @Test
    void angledNamesAreOnlyInIncludeFolders() throws IOException {
        Path header = Sources.write(folder, "a.h", "");
        assertEquals(List.of(), of("#include <a.h>").headers());
        assertEquals(
                header, of("#include <a.h>", "-I" + folder).headers().getFirst().path());
        assertEquals(
                header,
                of("#include <a.h>", "-I", folder.toString())
                        .headers()
                        .getFirst()
                        .path());
    }

    @Test
    void theKeyNoticesAnEditAndAShadow() throws IOException {
        String text = "#include \"a.h\"";
        String option = "-I" + folder.resolve("lib");
        Sources.write(folder, "lib/a.h", "#define A 1");
        List<String> first = of(text, option).key();
        assertEquals(first, of(text, option).key());
        Sources.write(folder, "lib/a.h", "#define A 2");
        List<String> edited = of(text, option).key();
        assertNotEquals(first, edited);
        Sources.write(folder, "a.h", "#define A 3");
        assertNotEquals(edited, of(text, option).key());
    }

    @Test
    void theKeyNoticesAHeaderThatWasOnlyAskedAbout() throws IOException {
        String text = "#if __has_include(\"a.h\")\n#endif";
        List<String> before = of(text).key();
        Sources.write(folder, "a.h", "");
        assertNotEquals(before, of(text).key());
    }

    @Test
    void whatOnlyTheCompilerCanFollowIsNotCached() {
        assertTrue(of("#include <stdio.h>").complete());
        assertFalse(of("#include NAME").complete());
        assertFalse(of("", "--pre-include=a.h").complete());
    }

    @Test
    void aByteOrderMarkAndALatinCommentAreHarmless() throws IOException {
        Files.write(
                folder.resolve("a.h"),
                "\u00ef\u00bb\u00bfint a; // \u00e9\r\nint b;".getBytes(StandardCharsets.ISO_8859_1));
        List<Token> tokens =
                Lexer.tokens(of("#include \"a.h\"").headers().getFirst().text());
        assertEquals("int a; int b;", Token.join(tokens));
    }

    @Test
    void withNoFolderNoFileIsRead() {
        for (String name : List.of("\"a.h\"", "</a.h>", "<../a.h>", "NAME")) {
            ModuleSource source = ModuleSource.of(ModuleFormat.CUDA, "#include " + name);
            assertEquals(
                    ErrorKind.PERMISSION,
                    assertThrows(GlebaError.class, () -> Includes.of(source)).kind(),
                    name);
        }
        ModuleSource standard = ModuleSource.of(ModuleFormat.CUDA, "#include <stdio.h>\n#include \"cuda_fp16.h\"");
        assertEquals(List.of(), Includes.of(standard).headers());
    }

    @Test
    void aChainPastTheLimitIsRefused() throws IOException {
        for (int i = 0; i <= Includes.MAX_DEPTH; i++) {
            Sources.write(folder, i + ".h", "#include \"" + (i + 1) + ".h\"");
        }
        assertEquals(Includes.MAX_DEPTH, of("#include \"1.h\"").headers().size());
        assertTrue(assertThrows(GlebaError.class, () -> of("#include \"0.h\""))
                .getMessage()
                .contains("deep"));
    }
}
