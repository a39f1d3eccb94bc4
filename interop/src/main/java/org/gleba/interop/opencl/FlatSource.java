package org.gleba.interop.opencl;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.gleba.interop.csource.Include;
import org.gleba.interop.csource.Includes;
import org.gleba.interop.csource.SourceFile;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/**
 * A module's source with its headers pasted in, and {@code #line} directives that keep every place. The driver then
 * opens no file, so a folder's name cannot confuse it, and its own cache cannot miss an edit.
 */
final class FlatSource {
    /** With a number, a macro that is defined if the preprocessor kept the lines from there to the next condition. */
    static final String REGION = "__gleba_region_";

    private static final String FILE = "gleba-file-";
    private static final String NOT_A_FILE = "gleba-prelude";
    private static final int MAX_CHARS = 64 << 20;
    private static final int MAX_DEPTH = 200;
    /** A header that includes itself is pasted this often, since a condition may end the recursion. */
    private static final int MAX_REENTRIES = 2;

    /** A line of a file, under the name that the compiler has for that. */
    record Place(String file, int line) {}

    private final Includes includes;
    private final List<SourceFile> files = new ArrayList<>();
    private final Map<Path, Integer> numbers = new HashMap<>();
    private final Map<Integer, Directives> directives = new HashMap<>();
    private final List<Integer> open = new ArrayList<>();
    /** For each open condition, the guards that its present branch is sure to have defined. */
    private final Deque<Set<String>> defined = new ArrayDeque<>();

    private final StringBuilder text = new StringBuilder();
    /** The place that each {@code #line} names, by the offset in the text at which it takes effect. */
    private final TreeMap<Integer, Place> moves = new TreeMap<>();

    private final List<Integer> lineStarts = new ArrayList<>();
    private int regions;

    FlatSource(Includes includes, String defines) {
        this.includes = includes;
        files.add(includes.main());
        for (SourceFile header : includes.headers()) {
            numbers.put(Objects.requireNonNull(header.path()), files.size());
            files.add(header);
        }
        defined.push(new HashSet<>());
        text.append('\n');
        moveTo(1, NOT_A_FILE);
        startRegion();
        text.append(defines);
        paste(0);
    }

    /** Its first line is empty, so that a declaration can go there without moving the rest. */
    String text() {
        return text.toString();
    }

    /** The module's own comes first. */
    List<SourceFile> files() {
        return files;
    }

    /** Whether the compiler's name is that of a header which it found for itself. */
    boolean isOpenedByDriver(String name) {
        return !includes.complete() && Files.isRegularFile(Path.of(name));
    }

    /** The file that the compiler knows by that name, if it is one of the user's. */
    @Nullable
    SourceFile file(String name) {
        return name.startsWith(FILE) ? files.get(Integer.parseInt(name.substring(FILE.length()))) : null;
    }

    /** Where a line of the text came from, for a compiler that ignores {@code #line}. Null past the end. */
    @Nullable
    Place place(int line) {
        if (lineStarts.isEmpty()) {
            lineStarts.add(0);
            for (int i = 1; i < text.length(); i++) {
                char previous = text.charAt(i - 1);
                if (previous == '\n' || (previous == '\r' && text.charAt(i) != '\n')) {
                    lineStarts.add(i);
                }
            }
        }
        if (line > lineStarts.size()) {
            return null;
        }
        Map.Entry<Integer, Place> move = moves.floorEntry(lineStarts.get(Math.max(0, line - 1)));
        if (move == null) {
            return new Place(NOT_A_FILE, line);
        }
        int linesOn = line - 1 - Collections.binarySearch(lineStarts, move.getKey());
        return new Place(move.getValue().file(), move.getValue().line() + linesOn);
    }

    private void paste(int number) {
        String source = files.get(number).text();
        Directives found = directives(number);
        String once = "__gleba_once_" + number;
        open.add(number);
        if (found.once()) {
            text.append("#ifndef ")
                    .append(once)
                    .append("\n#define ")
                    .append(once)
                    .append('\n');
            startRegion();
        }
        moveTo(1, FILE + number);
        int copied = 0;
        for (Directives.Line line : found.lines()) {
            text.append(source, copied, line.start());
            copied = line.end();
            rewrite(line, number);
            moveTo(line.lastLine(), FILE + number);
        }
        text.append(source, copied, source.length()).append("\n\n");
        if (found.once()) {
            text.append("#endif\n");
            startRegion();
        }
        open.removeLast();
    }

    private Directives directives(int number) {
        Directives found = directives.get(number);
        if (found == null) {
            found = Directives.of(files.get(number));
            directives.put(number, found);
        }
        return found;
    }

    /** Writes a directive or what takes its place, and ends the line. */
    private void rewrite(Directives.Line line, int number) {
        switch (line.kind()) {
            case INCLUDE -> include(line, number);
            case DROPPED -> text.append('\n');
            case UNDEFINE -> {
                for (Set<String> guards : defined) {
                    guards.remove(line.subject());
                }
                copy(line, number);
            }
            default -> {
                enterBranch(line.kind());
                copy(line, number);
                startRegion();
            }
        }
    }

    private void enterBranch(Directives.Kind kind) {
        if ((kind == Directives.Kind.ELSE || kind == Directives.Kind.END) && defined.size() > 1) {
            defined.pop();
        }
        if (kind == Directives.Kind.IF || kind == Directives.Kind.ELSE) {
            defined.push(new HashSet<>());
        }
    }

    /** A header that {@code __has_include} asks about gets its whole path, as the driver knows no folders. */
    private void copy(Directives.Line line, int number) {
        String source = files.get(number).text();
        int copied = line.start();
        for (Include asked : line.includes()) {
            if (asked.target() != null) {
                text.append(source, copied, asked.start()).append('"');
                text.append(asked.target()).append('"');
                copied = asked.end();
            }
        }
        text.append(source, copied, line.end()).append('\n');
    }

    private void include(Directives.Line line, int number) {
        if (line.includes().isEmpty()) {
            copy(line, number);
            return;
        }
        Include include = line.includes().getFirst();
        String standIn = StandardHeaders.text(include.name());
        if (include.target() != null) {
            header(Objects.requireNonNull(numbers.get(include.target())));
        } else if (standIn != null) {
            moveTo(1, NOT_A_FILE);
            text.append(standIn);
        } else {
            text.append("#error cannot find the header '")
                    .append(include.name())
                    .append("'\n");
        }
        if (text.length() > MAX_CHARS) {
            throw new GlebaError(
                    ErrorKind.COMPILE, "the module and its headers come to more than " + (MAX_CHARS >> 20) + " MiB");
        }
    }

    private void header(int number) {
        Directives found = directives(number);
        String guard = found.once() ? FILE + number : found.guard();
        if (guard != null) {
            for (Set<String> guards : defined) {
                if (guards.contains(guard)) {
                    return;
                }
            }
            defined.element().add(guard);
        }
        if (Collections.frequency(open, number) > MAX_REENTRIES || open.size() > MAX_DEPTH) {
            text.append("#error headers include each other too deeply\n");
        } else {
            paste(number);
        }
    }

    private void startRegion() {
        text.append("#define ").append(REGION).append(regions++).append('\n');
    }

    private void moveTo(int line, String file) {
        text.append("#line ").append(line).append(" \"").append(file).append("\"\n");
        moves.put(text.length(), new Place(file, line));
    }

    /** Where the driver must look for headers whose names only it can work out. */
    String folderOptions(@Nullable Path home) {
        if (includes.complete() || home == null) {
            return "";
        }
        Set<Path> folders = new LinkedHashSet<>(List.of(home));
        folders.addAll(includes.folders());
        for (Path header : new TreeSet<>(numbers.keySet())) {
            folders.add(Objects.requireNonNull(header.getParent()));
        }
        StringBuilder options = new StringBuilder();
        for (Path folder : folders) {
            String name = folder.toString();
            if (name.chars().noneMatch(c -> c < ' ' || c == '"')) {
                options.append(name.contains(" ") ? " -I \"" + name + "\"" : " -I" + name);
            }
        }
        return options.toString();
    }
}
