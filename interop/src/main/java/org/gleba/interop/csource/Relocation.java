package org.gleba.interop.csource;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.foreign.SourceTree;
import org.jspecify.annotations.Nullable;

/** Cuts a module's files loose from where they lie, and keeps their places relative to each other. */
public final class Relocation {
    /** What may be a header's name in a macro's value. */
    private static final Pattern NAME = Pattern.compile("[\\w./+-]++");

    private final Includes includes;
    private final Path home;
    private final Path main;
    private final List<Path> forced = new ArrayList<>();
    private final List<Path> folders = new ArrayList<>();

    private Relocation(Includes includes, ModuleSource source, List<String> options) {
        this.includes = includes;
        Path folder = source.folder();
        Path file = source.file();
        home = folder == null ? Path.of("").toAbsolutePath() : real(folder);
        main = home.resolve(file == null ? "source." + source.format().label() : String.valueOf(file.getFileName()));
        if (!includes.complete()) {
            for (String name : SearchPath.values(options, SearchPath.FILE_OPTIONS)) {
                Path header = includes.addComputed(name, false, includes.main());
                header = header != null ? header : addFromWorkingFolder(name);
                if (header != null) {
                    forced.add(header);
                }
            }
            addNamedByMacros(source, options);
        }
        for (Path searched : includes.folders()) {
            Path place = real(searched);
            if (includes.headers().stream().anyMatch(header -> pathOf(header).startsWith(place))) {
                folders.add(place);
            }
        }
    }

    /** Each of the {@code options} is one option or one value. */
    public static SourceTree of(Includes includes, ModuleSource source, List<String> options) {
        return new Relocation(includes, source, options).tree(options);
    }

    private @Nullable Path addFromWorkingFolder(String name) {
        return includes.addComputed(Path.of(name).toAbsolutePath().toString(), false, includes.main());
    }

    /** Only a compiler knows what {@code #include MACRO} reads, so every file that a macro spells out is taken. */
    private void addNamedByMacros(ModuleSource source, List<String> options) {
        source.defines().values().forEach(value -> addNamedIn(value, includes.main()));
        SearchPath.values(options, List.of("-D", "--define-macro"))
                .forEach(value -> addNamedIn(value, includes.main()));
        Set<SourceFile> done = Collections.newSetFromMap(new IdentityHashMap<>());
        for (List<SourceFile> files = List.of(includes.main()); !files.isEmpty(); ) {
            for (SourceFile file : files) {
                done.add(file);
                file.text()
                        .lines()
                        .filter(line -> line.stripLeading().startsWith("#"))
                        .forEach(line -> addNamedIn(line, file));
            }
            files = includes.headers().stream()
                    .filter(header -> !done.contains(header))
                    .toList();
        }
    }

    private void addNamedIn(String text, SourceFile includer) {
        for (Matcher names = NAME.matcher(text); names.find(); ) {
            String name = names.group();
            if (name.matches("[^/].*\\.(h|hh|hpp|hxx|cuh|cu|cl|clh|inc|inl|def|glsl)")) {
                includes.addComputed(name, false, includer);
            }
        }
    }

    private SourceTree tree(List<String> options) {
        Path top = home;
        for (SourceFile header : includes.headers()) {
            top = above(top, pathOf(header));
        }
        for (Path folder : folders) {
            top = above(top, folder);
        }
        StringBuilder opening = new StringBuilder();
        forced.forEach(header -> opening.append("#include \"" + relative(home, header) + "\"\n#line 1\n"));
        SequencedMap<String, String> files = new LinkedHashMap<>();
        files.put(relative(top, main), opening + relocated(includes.main(), home));
        for (SourceFile header : includes.headers()) {
            Path path = pathOf(header);
            files.putIfAbsent(relative(top, path), relocated(header, Objects.requireNonNull(path.getParent())));
        }
        List<String> searched = new ArrayList<>();
        for (Path folder : folders) {
            searched.add(relative(top, folder));
        }
        return new SourceTree(relative(top, main), files, searched, SearchPath.withoutPaths(options));
    }

    /** A name that is absolute, or that leads through a link, gives way to the plain path from the file's folder. */
    private String relocated(SourceFile file, Path folder) {
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (Include include : file.includes()) {
            Path target = include.target();
            if (target != null && !staysValid(include, folder, target)) {
                text.append(file.text(), copied, include.start());
                text.append('"').append(relative(folder, target)).append('"');
                copied = include.end();
            }
        }
        return text.append(file.text(), copied, file.text().length()).toString();
    }

    private boolean staysValid(Include include, Path folder, Path target) {
        Path name = Path.of(include.name());
        List<Path> places = new ArrayList<>(include.angled() ? List.of() : List.of(folder, home));
        places.addAll(folders);
        return !name.isAbsolute()
                && name.equals(name.normalize())
                && places.stream().anyMatch(place -> relative(place, target).equals(include.name()));
    }

    private static Path pathOf(SourceFile header) {
        return Objects.requireNonNull(header.path());
    }

    private static Path above(Path folder, Path path) {
        Path common = folder;
        while (!path.startsWith(common) && common.getParent() != null) {
            common = common.getParent();
        }
        return common;
    }

    private static String relative(Path folder, Path path) {
        return folder.relativize(path).toString().replace(File.separatorChar, '/');
    }

    /** Headers are known by their real folders. One that is gone by now is taken to have been no link. */
    private static Path real(Path folder) {
        try {
            return folder.toRealPath();
        } catch (IOException _) {
            return folder.toAbsolutePath().normalize();
        }
    }
}
