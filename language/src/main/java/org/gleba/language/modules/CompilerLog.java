package org.gleba.language.modules;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.BuildFailure;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.runtime.LiteralPlaces;
import org.gleba.language.runtime.ScriptFiles;
import org.gleba.language.syntax.SourceText;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Places;
import org.gleba.language.values.Report;
import org.jspecify.annotations.Nullable;

/** Shows a C compiler's messages as Gleba shows its own: at the user's file, line and column, with the line. */
public final class CompilerLog {
    private static final int MOST_SHOWN = 100;
    private static final int MOST_IN_ERROR = 10;
    private static final String RAW_QUOTE = "\"\"\"";

    private final SourceText main;
    private final boolean embedded;
    private final Map<Path, SourceText> headers = new HashMap<>();

    public CompilerLog(String name, ModuleSource source) {
        main = new SourceText(name, source.format().isText() ? source.text() : "", name);
        embedded = source.file() == null;
    }

    public String render(List<Diagnostic> diagnostics) {
        return render(diagnostics, MOST_SHOWN);
    }

    /** The first error, with whatever else the compiler said as its hint. */
    public GlebaError error(BuildFailure failure) {
        Diagnostic first = failure.firstError();
        List<Diagnostic> later = failure.diagnostics().stream()
                .dropWhile(diagnostic -> !diagnostic.equals(first))
                .skip(1)
                .filter(diagnostic -> diagnostic.severity() != Diagnostic.Severity.WARNING)
                .toList();
        Span place = place(first);
        String[] lines = first.message().split("\n", 2);
        String hint = "compiling stopped at " + (place == null ? fileOf(first) : Places.label(place))
                + (lines.length > 1 ? "\n" + lines[1] : "")
                + (later.isEmpty() ? "" : "\n" + render(later, MOST_IN_ERROR));
        return new GlebaError(ErrorKind.COMPILE, lines[0], hint, place);
    }

    private String render(List<Diagnostic> diagnostics, int most) {
        StringJoiner log = new StringJoiner("\n");
        for (Diagnostic diagnostic : diagnostics.subList(0, Math.min(most, diagnostics.size()))) {
            Span place = place(diagnostic);
            String[] lines = diagnostic.message().split("\n", 2);
            String severity = diagnostic.severity().name().toLowerCase(Locale.ROOT);
            log.add((place == null ? fileOf(diagnostic) + ": " : "") + Report.headline(place, severity, lines[0]));
            if (lines.length > 1) {
                log.add(lines[1]);
            }
        }
        if (diagnostics.size() > most) {
            log.add("... and " + Errors.count(diagnostics.size() - most, "more message"));
        }
        return log.toString();
    }

    private String fileOf(Diagnostic diagnostic) {
        Path header = diagnostic.header();
        return (header == null ? main.name() : ModuleFiles.shown(header))
                + (diagnostic.line() > 0 ? ":" + diagnostic.line() : "");
    }

    private @Nullable Span place(Diagnostic diagnostic) {
        Path header = diagnostic.header();
        SourceText file = header == null ? main : headers.computeIfAbsent(header, CompilerLog::read);
        int offset = offsetOf(file.text(), diagnostic.line(), diagnostic.column());
        if (offset < 0) {
            return null;
        }
        Span inScript = header == null && embedded ? inScript(offset) : null;
        return inScript != null ? inScript : new Span(file, offset, offset);
    }

    /** Null if that part of the source was computed, or was written with escapes. */
    private @Nullable Span inScript(int offset) {
        LiteralPlaces.Found found = GlebaContext.current().literals().around(main.text(), offset);
        if (found == null) {
            return null;
        }
        Span literal = found.literal();
        String script = literal.source().text();
        boolean raw = script.startsWith(RAW_QUOTE, literal.start());
        // A notebook's cell has no quotes.
        int quotes = literal.end() - literal.start() - found.length();
        if (!raw && quotes != 2 && quotes != 0) {
            return null;
        }
        int at = literal.start() + (raw ? RAW_QUOTE.length() : quotes / 2);
        for (int left = offset - found.offset(); left > 0; left--) {
            at += script.startsWith("\r\n", at) ? 2 : 1;
        }
        return new Span(literal.source(), at, at);
    }

    /** Negative if there is no such line. With no column it is the line's first word. */
    private static int offsetOf(String text, int line, int column) {
        int start = line > 0 && !text.isEmpty() ? 0 : -1;
        for (int passed = 1; passed < line && start >= 0; passed++) {
            int end = text.indexOf('\n', start);
            start = end < 0 ? -1 : end + 1;
        }
        int at = start;
        while (start >= 0 && at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
            if (column > 0 ? at - start >= column - 1 : !Character.isWhitespace(text.charAt(at))) {
                break;
            }
            at++;
        }
        return at;
    }

    /** A header that cannot be read has no lines to show. */
    private static SourceText read(Path header) {
        String text;
        try {
            text = ModuleSource.decode(ScriptFiles.read(header.toString()));
        } catch (GlebaError _) {
            text = "";
        }
        return new SourceText(ModuleFiles.shown(header), text, header);
    }
}
