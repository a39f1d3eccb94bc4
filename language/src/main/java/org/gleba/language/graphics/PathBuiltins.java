package org.gleba.language.graphics;

import com.oracle.truffle.api.TruffleFile;
import java.io.IOException;
import java.nio.file.Paths;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.graphics.path.Font;
import org.gleba.interop.graphics.path.Lettering;
import org.gleba.interop.graphics.path.Outline;
import org.gleba.interop.graphics.path.Path;
import org.gleba.language.device.Session;
import org.gleba.language.runtime.ScriptFiles;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Printer;

/** {@code gl.path} and {@code gl.text}. */
final class PathBuiltins {
    private static final Map<String, String> STANDARD_FONTS = Map.of("sans", "Sans", "serif", "Serif", "mono", "Mono");
    private static final List<String> FONT_FILES = List.of(".ttf", ".otf", ".ttc", ".pfa", ".pfb", ".woff");

    private PathBuiltins() {}

    static Builtin path() {
        return new Builtin(
                        "path",
                        "svg, coords = nil",
                        "A path from SVG's text, such as \"M 10 10 H 90 V 90 Z\", or from one letter for each command"
                                + " and a list or buffer of their numbers. Needs gl.supports(\"paths\").",
                        PathBuiltins::path)
                .promising(Conduct.READS);
    }

    static Builtin text() {
        return new Builtin(
                "text",
                "text, *, font = \"sans\", size = 16, bold = false, italic = false, spacing = 0",
                "The path of a text, whose first baseline starts at (0, 0). The font is \"sans\", \"serif\", \"mono\","
                        + " an installed font's name or a font file. Needs gl.supports(\"paths\").",
                PathBuiltins::text);
    }

    private static Object path(Arguments arguments) {
        String text = arguments.string(0);
        Outline outline = arguments.has(1)
                ? Outline.of(text, PathNumbers.grouped(arguments.get(1), arguments.subject(1)))
                : Outline.parse(text);
        Session session = Session.current();
        return new PathValue(
                session, Path.create(SharingBuiltins.graphics(session).context(), outline), null);
    }

    private static Object text(Arguments arguments) {
        Session session = Session.current();
        Font font = font(arguments);
        Lettering lettering = Lettering.set(
                SharingBuiltins.graphics(session).context(),
                arguments.string(0),
                font,
                PathNumbers.number(arguments, 2, 16),
                PathNumbers.number(arguments, 5, 0));
        return new PathValue(session, Path.create(session.context(), lettering.outline()), lettering);
    }

    private static Font font(Arguments arguments) {
        String name = arguments.string(1, "sans");
        boolean bold = arguments.bool(3, false);
        boolean italic = arguments.bool(4, false);
        if (name.isEmpty() || name.indexOf('\0') >= 0) {
            throw arguments.wrongValue(1, "is not a font's name");
        }
        String lowerCase = name.toLowerCase(Locale.ROOT);
        String standard = STANDARD_FONTS.get(lowerCase);
        if (standard != null) {
            return new Font(Font.Source.STANDARD, standard, bold, italic);
        }
        if (name.indexOf('/') < 0 && FONT_FILES.stream().noneMatch(lowerCase::endsWith)) {
            return new Font(Font.Source.SYSTEM, name, bold, italic);
        }
        if (bold || italic) {
            throw Errors.value("a font file has one style, so it cannot be made bold or italic");
        }
        return new Font(Font.Source.FILE, onDisk(name), false, false);
    }

    /** The driver opens the file itself, past the embedder's file system. */
    private static String onDisk(String name) {
        String path = ScriptFiles.access(name, "read", file -> {
            TruffleFile found = file.getCanonicalFile();
            if (!found.isRegularFile()) {
                throw new IOException("it is not a file");
            }
            return found.getPath();
        });
        if (!ScriptFiles.directlyReadable().test(Paths.get(path))) {
            throw new GlebaError(ErrorKind.PERMISSION, "the driver may not read the font " + Printer.brief(name));
        }
        return path;
    }
}
