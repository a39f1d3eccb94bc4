package org.gleba.interop.csource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.jspecify.annotations.Nullable;

/** The user's headers that a module may include, whichever way its conditions fall. */
public final class Includes {
    static final int MAX_DEPTH = 200;
    static final int MAX_BYTES = 16 << 20;

    private static final Set<String> DIRECTIVES = Set.of("include", "import", "include_next", "embed");

    private final ModuleSource source;
    private final SearchPath search;
    private final Map<Path, SourceFile> headers = new LinkedHashMap<>();
    private final Set<Path> seen = new HashSet<>();
    private final SourceFile main;
    private boolean complete;
    private long bytes;

    private Includes(ModuleSource source) {
        this.source = source;
        search = new SearchPath(source);
        complete = !search.forcesHeader();
        count(source.content().byteSize());
        main = scan(source.file(), source.text(), 0);
    }

    public static Includes of(ModuleSource source) {
        return new Includes(source);
    }

    public SourceFile main() {
        return main;
    }

    public List<SourceFile> headers() {
        return List.copyOf(headers.values());
    }

    /** The include folders, and those that options name. */
    public List<Path> folders() {
        return search.folders();
    }

    /** False if only the compiler can tell which files it reads, as with {@code #include MACRO}: cache nothing then. */
    public boolean complete() {
        return complete;
    }

    /** Changes when a header does, or when a name comes to mean another file. */
    public List<String> key() {
        List<String> key = new ArrayList<>();
        key.add(String.valueOf(main.path()));
        addTargets(main, key);
        for (SourceFile header : headers.values()) {
            key.add(header.text());
            addTargets(header, key);
        }
        return key;
    }

    SearchPath search() {
        return search;
    }

    /** Adds a header whose name a macro gave. */
    @Nullable
    Path addComputed(String name, boolean angled, SourceFile includer) {
        return follow(name, angled, includer.path(), 0);
    }

    SourceFile header(Path path) {
        return Objects.requireNonNull(headers.get(path));
    }

    private static void addTargets(SourceFile file, List<String> key) {
        for (Include include : file.includes()) {
            key.add(String.valueOf(include.target()));
        }
    }

    private SourceFile scan(@Nullable Path path, String text, int depth) {
        List<Include> includes = new ArrayList<>();
        if (source.format() == ModuleFormat.OPENCL && (text.contains("??=") || text.contains("??/\n"))) {
            untracked("what a trigraph may name");
        }
        List<Token> tokens = mayInclude(text) ? Lexer.tokens(text) : List.of();
        for (int i = 1; i + 1 < tokens.size(); i++) {
            Token token = tokens.get(i);
            boolean directive = tokens.get(i - 1).startsDirective() && DIRECTIVES.contains(token.text());
            boolean question = token.is("__has_include") && tokens.get(i + 1).is("(") && i + 2 < tokens.size();
            int first = directive ? i + 1 : i + 2;
            if ((directive || question) && !tokens.get(first).startsLine()) {
                int last = nameEnd(tokens, first);
                if (last < 0 || token.is("include_next")) {
                    untracked("a header whose name is computed");
                } else {
                    includes.add(include(text, tokens.get(first), tokens.get(last), path, depth));
                }
                i = Math.max(i, last);
            }
        }
        return new SourceFile(path, text, includes);
    }

    /** Spares most files the lexer on a cached load. A line splice could be in the middle of a word. */
    private static boolean mayInclude(String text) {
        return text.contains("include") || text.contains("import") || text.contains("embed") || text.contains("\\");
    }

    /** The last token of a header's name, or -1 if none is written out. */
    private static int nameEnd(List<Token> tokens, int first) {
        String text = tokens.get(first).text();
        if (!text.equals("<")) {
            return text.length() > 1 && text.startsWith("\"") && text.endsWith("\"") ? first : -1;
        }
        for (int i = first + 1; i < tokens.size() && !tokens.get(i).startsLine(); i++) {
            if (tokens.get(i).is(">") || tokens.get(i).is("<")) {
                return tokens.get(i).is(">") ? i : -1;
            }
        }
        return -1;
    }

    private Include include(String text, Token first, Token last, @Nullable Path includer, int depth) {
        boolean angled = first.is("<");
        String name = angled
                ? text.substring(first.end(), last.start())
                : first.text().substring(1, first.text().length() - 1);
        return new Include(name, angled, first.start(), last.end(), follow(name, angled, includer, depth));
    }

    private @Nullable Path follow(String name, boolean angled, @Nullable Path includer, int depth) {
        if (source.folder() == null && !isCompilersOwn(name, angled)) {
            throw SearchPath.denied("'" + name + "'");
        }
        Path target = search.find(name, angled, includer == null ? null : includer.getParent());
        if (target != null && seen.add(target)) {
            if (depth >= MAX_DEPTH) {
                throw tooDeep();
            }
            headers.put(target, scan(target, read(target), depth + 1));
        }
        return target;
    }

    static GlebaError tooDeep() {
        return new GlebaError(ErrorKind.COMPILE, "headers include each other more than " + MAX_DEPTH + " deep");
    }

    private boolean isCompilersOwn(String name, boolean angled) {
        boolean escapes = name.startsWith("/") || name.contains("..") || name.contains("\\") || name.contains(":");
        boolean cuda = source.format() == ModuleFormat.CUDA;
        return !escapes && (angled || (cuda && (StandIns.covers(name) || Toolkit.packageOf(name) != null)));
    }

    private void untracked(String what) {
        if (source.folder() == null) {
            throw SearchPath.denied(what);
        }
        complete = false;
    }

    private void count(long size) {
        bytes += size;
        if (bytes > MAX_BYTES) {
            throw new GlebaError(
                    ErrorKind.COMPILE,
                    "the module's source and headers are larger than " + (MAX_BYTES >> 20) + " MiB in all");
        }
    }

    private String read(Path file) {
        try {
            count(Files.size(file));
            return ModuleSource.decode(Files.readAllBytes(file));
        } catch (IOException e) {
            throw SearchPath.unreadable(file);
        }
    }
}
