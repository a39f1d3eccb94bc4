package org.gleba.interop.opencl;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gleba.interop.csource.Lexer;
import org.gleba.interop.csource.SourceFile;
import org.gleba.interop.csource.Token;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.Diagnostic.Severity;

/** A driver's build log as diagnostics about the user's files. */
final class BuildLog {
    /** NVIDIA's compiler ignores {@code #line} in its messages, and calls all that it was given by this name. */
    private static final String WHOLE_TEXT = "<kernel>";

    private static final String SEVERITY = "(?:fatal )?(?<severity>error|warning|note)";
    private static final String PLACE = "(?<file>.+?):(?<line>\\d{1,9}):(?<column>\\d{1,9})";
    private static final Pattern POCL =
            Pattern.compile(SEVERITY + ": " + PLACE + "(?: <Spelling=.*?:\\d+:\\d+>)?: (?<message>.*)");
    private static final Pattern CLANG = Pattern.compile(PLACE + ": " + SEVERITY + ": (?<message>.*)");
    private static final Pattern NO_PLACE =
            Pattern.compile("(?:ptxas.{0,80}?)?(?<severity>error|fatal|warning) *: +(?:: )?(?<message>.*)");
    private static final Pattern UNDEFINED =
            Pattern.compile("(?:Cannot find symbol |Unresolved extern function ')(?<name>[\\w.$]+)");

    private final FlatSource source;
    /** PoCL gives the preprocessor's messages twice. */
    private final Set<Diagnostic> diagnostics = new LinkedHashSet<>();

    private final IdentityHashMap<SourceFile, List<String>> lines = new IdentityHashMap<>();
    private boolean inProbe;
    private boolean probeFailed;

    BuildLog(String log, FlatSource source) {
        this.source = source;
        for (String line : log.lines().toList()) {
            read(line);
        }
    }

    List<Diagnostic> diagnostics() {
        return List.copyOf(diagnostics);
    }

    boolean hasError() {
        return diagnostics.stream().anyMatch(diagnostic -> diagnostic.severity() == Severity.ERROR);
    }

    boolean blamesProbe() {
        return probeFailed;
    }

    private void read(String line) {
        Matcher undefined = UNDEFINED.matcher(line);
        Matcher pocl = POCL.matcher(line);
        Matcher clang = CLANG.matcher(line);
        Matcher noPlace = NO_PLACE.matcher(line);
        if (pocl.matches()) {
            placed(pocl);
        } else if (clang.matches()) {
            placed(clang);
        } else if (undefined.find()) {
            String name = undefined.group("name");
            addError(name, "'" + name + "' is used but never defined");
        } else if (noPlace.matches()) {
            diagnostics.add(new Diagnostic(severity(noPlace), null, 0, 0, noPlace.group("message")));
        }
    }

    private void placed(Matcher match) {
        String name = match.group("file");
        int line = Integer.parseInt(match.group("line"));
        if (name.equals(WHOLE_TEXT)) {
            FlatSource.Place place = source.place(line);
            name = place == null ? TypeProbe.FILE : place.file();
            line = place == null ? line : place.line();
        }
        Severity severity = severity(match);
        if (severity != Severity.NOTE) {
            inProbe = name.equals(TypeProbe.FILE);
            probeFailed |= inProbe && severity == Severity.ERROR;
        }
        if (inProbe) {
            return;
        }
        int column = Integer.parseInt(match.group("column"));
        String message = match.group("message").replace("'_cl_", "'");
        SourceFile file = source.file(name);
        if (file != null) {
            diagnostics.add(at(severity, file, line, characters(file, line, column), message));
        } else if (source.isOpenedByDriver(name)) {
            diagnostics.add(new Diagnostic(severity, Path.of(name), line, column, message));
        } else if (severity != Severity.NOTE) {
            diagnostics.add(new Diagnostic(severity, null, 0, 0, message));
        }
    }

    /** An error about a name, for which no compiler gave a place: the name's first use stands in. */
    void addError(String name, String message) {
        for (SourceFile file : source.files()) {
            for (Token token : Lexer.tokens(file.text())) {
                if (token.is(name)) {
                    int column = token.start() - file.text().lastIndexOf('\n', token.start());
                    diagnostics.add(at(Severity.ERROR, file, token.line(), column, message));
                    return;
                }
            }
        }
        diagnostics.add(new Diagnostic(Severity.ERROR, null, 0, 0, message));
    }

    /** The end of the source lies past the user's last line, and is shown at the end of that. */
    private Diagnostic at(Severity severity, SourceFile file, int line, int column, String message) {
        Path header = file.equals(source.files().getFirst()) ? null : file.path();
        List<String> all = lines(file);
        return line > all.size() && !all.isEmpty()
                ? new Diagnostic(severity, header, all.size(), all.getLast().length() + 1, message)
                : new Diagnostic(severity, header, line, column, message);
    }

    /** The compiler counts columns in bytes. */
    private int characters(SourceFile file, int line, int column) {
        if (line < 1 || line > lines(file).size() || column < 1) {
            return column;
        }
        byte[] bytes = lines(file).get(line - 1).getBytes(StandardCharsets.UTF_8);
        return new String(bytes, 0, Math.min(bytes.length, column - 1), StandardCharsets.UTF_8).length() + 1;
    }

    private List<String> lines(SourceFile file) {
        return lines.computeIfAbsent(file, _ -> file.text().lines().toList());
    }

    private static Severity severity(Matcher match) {
        return switch (match.group("severity")) {
            case "warning" -> Severity.WARNING;
            case "note" -> Severity.NOTE;
            default -> Severity.ERROR;
        };
    }
}
