package org.gleba.interop.csource;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.gleba.interop.foreign.BuildFailure;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.ModuleSource;
import org.jspecify.annotations.Nullable;

/**
 * A GLSL source as lines of tokens, with its defines and headers pasted in, since GLSL has neither of its own. The
 * driver still runs the other directives, and reports what is wrong with them.
 */
public final class ShaderLines {
    private static final Set<String> INCLUDE_EXTENSIONS = Set.of(
            "GL_GOOGLE_include_directive", "GL_GOOGLE_cpp_style_line_directive", "GL_ARB_shading_language_include");

    /**
     * A directive, or the code of one line together with the rest of any macro call that starts on it.
     *
     * @param file null for what the user did not write
     * @param kept whether the conditions around it hold
     */
    public record Line(@Nullable SourceFile file, List<Token> tokens, boolean kept) {
        public static Line of(String text) {
            return new Line(null, Lexer.tokens(text), true);
        }

        public boolean isCode() {
            return kept && !tokens.getFirst().startsDirective();
        }
    }

    private enum Branch {
        TAKEN,
        AWAITED,
        PASSED
    }

    private final Includes includes;
    private final Predicate<String> hasExtension;
    private final Macros macros = new Macros();
    private final Condition condition = new Condition(macros);
    private final Deque<Branch> branches = new ArrayDeque<>();
    private final Set<SourceFile> once = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Line> lines = new ArrayList<>();
    private final List<Token> code = new ArrayList<>();
    private final Line version;

    /** {@code newest} is the driver's version of GLSL, which a source gets if it names none. */
    public ShaderLines(ModuleSource source, int newest, Predicate<String> hasExtension) {
        this.hasExtension = hasExtension;
        includes = Includes.of(source);
        SourceFile main = includes.main();
        List<Token> tokens = Lexer.tokens(main.text());
        boolean versioned =
                tokens.size() > 2 && tokens.get(0).is("#") && tokens.get(1).is("version");
        int start = versioned ? Lexer.lineEnd(tokens, 0) : 0;
        version = start > 2 ? new Line(main, tokens.subList(0, start), true) : Line.of("#version " + newest);
        List<Token> words = version.tokens();
        predefine("__VERSION__ " + words.get(2).text());
        String profile = words.size() > 3 ? words.get(3).text() : "core";
        predefine(profile.equals("es") ? "GL_ES 1" : "GL_" + profile + "_profile 1");
        for (Map.Entry<String, String> define : source.defines().entrySet()) {
            Line line = Line.of("#define " + define.getKey() + " " + define.getValue());
            directive(main, line.tokens(), 0);
            lines.set(lines.size() - 1, line);
        }
        read(main, tokens, start, 0);
    }

    public Line version() {
        return version;
    }

    /** All but the version. */
    public List<Line> lines() {
        return lines;
    }

    /** What the compiler proper sees. */
    public List<Token> code() {
        return code;
    }

    private boolean isMain(SourceFile file) {
        return file == includes.main();
    }

    private void predefine(String definition) {
        macros.define(Lexer.tokens(definition), true);
    }

    private boolean keeping() {
        return branches.isEmpty() || branches.peek() == Branch.TAKEN;
    }

    private void read(SourceFile file, List<Token> tokens, int start, int depth) {
        macros.spend(tokens.size(), 0);
        int at = start;
        while (at < tokens.size()) {
            int first = at;
            if (tokens.get(at).startsDirective()) {
                at = Lexer.lineEnd(tokens, at);
                directive(file, tokens.subList(first, at), depth);
                continue;
            }
            do {
                at = keeping() ? macros.expand(tokens, at, true, code) : at + 1;
            } while (at < tokens.size()
                    && tokens.get(at).line() == tokens.get(at - 1).line());
            lines.add(new Line(file, tokens.subList(first, at), keeping()));
        }
    }

    private void directive(SourceFile file, List<Token> line, int depth) {
        String name = line.size() > 1 ? line.get(1).text() : "";
        List<Token> rest = line.subList(Math.min(2, line.size()), line.size());
        String subject = rest.isEmpty() ? "" : rest.getFirst().text();
        boolean pragmaOnce = name.equals("pragma") && subject.equals("once");
        if (keeping() && pragmaOnce) {
            once.add(file);
        } else if (keeping() && name.equals("include")) {
            include(file, line, depth);
        } else if (keeping() && name.equals("define") && !rest.isEmpty()) {
            macros.define(rest, true);
        } else if (keeping() && name.equals("undef")) {
            macros.undefine(subject);
        } else {
            branch(name, rest);
        }
        // The driver must count lines as they are given to it, so that its messages can be traced back.
        boolean dropped = pragmaOnce
                || name.equals("include")
                || name.equals("line")
                || (name.equals("extension") && INCLUDE_EXTENSIONS.contains(subject));
        if (!dropped) {
            lines.add(new Line(file, line, keeping()));
        }
    }

    private void branch(String name, List<Token> rest) {
        switch (name) {
            case "if", "ifdef", "ifndef" ->
                branches.push(!keeping() ? Branch.PASSED : holds(name, rest) ? Branch.TAKEN : Branch.AWAITED);
            case "elif", "else" -> {
                boolean awaited = branches.poll() == Branch.AWAITED;
                branches.push(!awaited ? Branch.PASSED : holds(name, rest) ? Branch.TAKEN : Branch.AWAITED);
            }
            case "endif" -> branches.poll();
            default -> {}
        }
    }

    private boolean holds(String name, List<Token> rest) {
        for (Token token : rest) {
            if (token.text().startsWith("GL_") && hasExtension.test(token.text())) {
                predefine(token.text() + " 1");
            }
        }
        return switch (name) {
            case "else" -> true;
            case "ifdef", "ifndef" ->
                !rest.isEmpty() && macros.isDefined(rest.getFirst().text()) == name.equals("ifdef");
            default -> condition.holds(rest);
        };
    }

    private void include(SourceFile file, List<Token> line, int depth) {
        Token name = line.get(Math.min(2, line.size() - 1));
        for (Include include : file.includes()) {
            if (include.start() == name.start() && include.target() != null) {
                SourceFile header = includes.header(include.target());
                if (depth >= Includes.MAX_DEPTH) {
                    throw Includes.tooDeep();
                } else if (!once.contains(header)) {
                    read(header, Lexer.tokens(header.text()), 0, depth + 1);
                }
                return;
            }
        }
        String message = "cannot find the header " + Token.join(line.subList(2, line.size()));
        throw new BuildFailure(List.of(diagnostic(Diagnostic.Severity.ERROR, file, name, message)));
    }

    /** A message about a token of one of its files. */
    public Diagnostic diagnostic(Diagnostic.Severity severity, SourceFile file, Token token, String message) {
        int column = token.start() - file.text().lastIndexOf('\n', token.start());
        return new Diagnostic(severity, isMain(file) ? null : file.path(), token.line(), column, message);
    }
}
