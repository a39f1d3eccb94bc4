package org.gleba.interop.csource;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.foreign.ModuleSource;

/**
 * The words of a module and its headers, in the compiler's order. Every branch of an {@code #if} that holds whole
 * declarations or statements is read; of the others, only the one that is likely to be taken.
 */
final class Outline {
    private static final class Branch {
        int directive;
        int firstWord;
        int depth;
        boolean likely;
        boolean settled;
    }

    final List<Word> words = new ArrayList<>();
    /** Names in macros whose expansion may have been missed. */
    final Set<String> perhapsUsed = new HashSet<>();
    /** Every name that is likely to be a macro at some point. */
    final Set<String> macroNames = new HashSet<>();
    /** The files that computed includes turned out to name. */
    final Map<String, Path> computed = new LinkedHashMap<>();
    /** The headers that are not the user's. */
    final Set<String> foreignHeaders = new LinkedHashSet<>();

    final EditedFile main;

    private final Includes includes;
    private final Macros macros = new Macros();
    private final Condition condition;
    private final Map<Path, EditedFile> files = new HashMap<>();
    private final Set<EditedFile> read = new HashSet<>();
    private final Set<EditedFile> once = new HashSet<>();
    private final Set<EditedFile> open = new HashSet<>();
    private int depth;

    Outline(ModuleSource source, Includes includes, int architecture) {
        this.includes = includes;
        condition = new Condition(macros, architecture);
        source.defines().forEach((name, value) -> define(Lexer.tokens(name + " " + value), true));
        for (String option : SearchPath.values(source.options(), List.of("-D", "--define-macro"))) {
            int equals = option.indexOf('=');
            String value = equals < 0 ? "1" : option.substring(equals + 1);
            define(Lexer.tokens((equals < 0 ? option : option.substring(0, equals)) + " " + value), true);
        }
        main = new EditedFile(includes.main(), 0);
        walk(main, true);
    }

    EditedFile file(Path path) {
        return files.computeIfAbsent(path, _ -> new EditedFile(includes.header(path), files.size() + 1));
    }

    private void walk(EditedFile file, boolean likely) {
        boolean again = !read.add(file);
        if (again && (!likely || once.contains(file) || isGuarded(file))) {
            return;
        }
        if (!open.add(file)) {
            return;
        }
        if (open.size() > Includes.MAX_DEPTH + 1) {
            throw Includes.tooDeep();
        }
        List<Token> tokens = file.tokens;
        macros.spend(again ? tokens.size() : 0, 0);
        List<Branch> branches = new ArrayList<>(List.of(new Branch()));
        branches.getFirst().directive = -1;
        branches.getFirst().likely = likely;
        List<Token> expanded = new ArrayList<>();
        for (int i = 0; i < tokens.size(); ) {
            Branch branch = branches.getLast();
            int end;
            if (tokens.get(i).startsDirective()) {
                end = Lexer.lineEnd(tokens, i);
                directive(file, tokens.subList(i + 1, end), end - 1, branches);
            } else if (again && !branch.likely) {
                end = i + 1;
            } else {
                end = macros.expand(tokens, i, branch.likely, expanded);
                add(expanded, new Word.Site(file, i, end - 1, branch.directive, branch.likely));
                expanded.clear();
            }
            i = end;
        }
        open.remove(file);
    }

    private boolean isGuarded(EditedFile file) {
        List<Token> tokens = file.tokens;
        return tokens.size() > 5
                && tokens.get(1).is("ifndef")
                && tokens.get(4).is("define")
                && tokens.get(5).is(tokens.get(2).text())
                && tokens.getLast().is("endif")
                && macros.isDefined(tokens.get(2).text());
    }

    private void add(List<Token> tokens, Word.Site site) {
        for (Token token : tokens) {
            depth += Words.nesting(token.text());
            words.add(new Word(token, site));
        }
    }

    private void directive(EditedFile file, List<Token> line, int last, List<Branch> branches) {
        String name = line.isEmpty() ? "" : line.getFirst().text();
        List<Token> rest = line.isEmpty() ? line : line.subList(1, line.size());
        String subject = rest.isEmpty() ? "" : rest.getFirst().text();
        boolean likely = branches.getLast().likely;
        switch (name) {
            case "if", "ifdef", "ifndef" -> {
                branches.add(new Branch());
                enter(branches, last, holds(name, subject, rest));
            }
            case "elif", "elifdef", "elifndef", "else", "endif" -> {
                if (branches.size() > 1) {
                    leave(branches.getLast());
                    if (name.equals("endif")) {
                        branches.removeLast();
                    } else {
                        enter(branches, last, name.equals("else") || holds(name, subject, rest));
                    }
                }
            }
            case "define" -> define(rest, likely);
            case "undef" -> {
                if (likely) {
                    macros.undefine(subject);
                }
            }
            case "pragma" -> {
                if (likely && subject.equals("once")) {
                    once.add(file);
                }
            }
            case "include", "import" -> include(file, rest, likely);
            default -> {}
        }
    }

    private boolean holds(String directive, String subject, List<Token> expression) {
        return directive.endsWith("def")
                ? condition.isDefined(subject) != directive.endsWith("ndef")
                : condition.holds(expression);
    }

    private void enter(List<Branch> branches, int directive, boolean holds) {
        Branch branch = branches.getLast();
        branch.directive = directive;
        branch.firstWord = words.size();
        branch.depth = depth;
        branch.likely = holds && !branch.settled && branches.get(branches.size() - 2).likely;
        branch.settled |= holds;
    }

    private void leave(Branch branch) {
        if (branch.likely || words.size() == branch.firstWord) {
            return;
        }
        Token last = words.getLast().token();
        if (depth != branch.depth || !(last.is(";") || last.is("}"))) {
            while (words.size() > branch.firstWord) {
                perhapsUsed.add(words.removeLast().token().text());
            }
            depth = branch.depth;
        }
    }

    private void define(List<Token> line, boolean likely) {
        if (line.isEmpty()) {
            return;
        }
        macros.define(line, likely);
        if (likely) {
            macroNames.add(line.getFirst().text());
        } else {
            line.forEach(token -> perhapsUsed.add(token.text()));
        }
    }

    private void include(EditedFile file, List<Token> line, boolean likely) {
        Include include = line.isEmpty() ? null : file.includeAt(line.getFirst());
        String name = include == null ? "" : include.name();
        Path target = include == null ? null : include.target();
        if (include == null && likely) {
            String written = Token.join(macros.expandAll(line));
            if (written.length() > 2) {
                name = written.substring(1, written.length() - 1);
                target = includes.addComputed(name, written.startsWith("<"), file.source);
                if (target != null) {
                    computed.put(name, target);
                }
            }
        }
        if (target != null) {
            walk(file(target), likely);
        } else {
            foreignHeaders.add(name);
        }
    }
}
