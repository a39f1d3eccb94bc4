package org.gleba.interop.opencl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.gleba.interop.opencl.Outline.Word;
import org.jspecify.annotations.Nullable;

/** The typedefs, tags and fields that a source seems to declare: names to ask the compiler about. */
final class Declarations {
    private static final int MAX_DEPTH = 32;
    private static final Set<String> TAGS = Set.of("struct", "union", "enum");
    private static final Set<String> QUALIFIERS = Set.of(
            "typedef",
            "const",
            "volatile",
            "restrict",
            "global",
            "__global",
            "local",
            "__local",
            "constant",
            "__constant",
            "private",
            "__private");

    /**
     * A typedef, a tag such as {@code struct S}, or a field.
     *
     * @param base the name of the type that it is made from, if that has one
     * @param fields not null if its type is defined on the spot; empty if they are unknown or share their memory
     * @param ranks how many array bounds follow its name
     */
    record Declared(
            String name,
            String region,
            String base,
            @Nullable List<Declared> fields,
            int ranks,
            boolean pointer) {}

    private final Outline outline;
    private final List<Word> words;
    private final Map<String, List<Declared>> types = new LinkedHashMap<>();
    private int next;

    Declarations(Outline outline) {
        this.outline = outline;
        words = outline.words();
        for (String name : List.of("size_t", "ptrdiff_t", "intptr_t", "uintptr_t")) {
            add(new Declared(name, FlatSource.REGION + 0, "", null, 0, false));
        }
        while (next < words.size()) {
            Word word = words.get(next);
            if (word.depth() == 0 && word.is("typedef")) {
                for (Declared declared : Objects.requireNonNullElse(declaration(0), List.<Declared>of())) {
                    add(declared);
                }
            } else if (word.depth() == 0 && TAGS.contains(word.text())) {
                tagged(0);
            } else {
                next++;
            }
        }
    }

    /** The declarations that the types of kernels' parameters are likely to need. */
    List<Declared> ofKernels() {
        if (outline.anyMacroHas("kernel") || outline.anyMacroHas("__kernel")) {
            return behind(types.keySet());
        }
        Set<String> names = new LinkedHashSet<>();
        boolean inHeading = false;
        String previous = "";
        for (Word word : words) {
            inHeading = word.isKernel() || (inHeading && word.depth() == 0 && !word.is(";"));
            if (inHeading && word.isName()) {
                names.add(TAGS.contains(previous) ? previous + " " + word.text() : word.text());
            }
            previous = word.text();
        }
        return behind(names);
    }

    /** The declarations of these names, and of all that they are made from. */
    List<Declared> behind(Collection<String> names) {
        Set<String> seen = new HashSet<>();
        Deque<String> work = new ArrayDeque<>(names);
        List<Declared> found = new ArrayList<>();
        while (!work.isEmpty()) {
            String name = work.remove();
            if (seen.add(name)) {
                for (Declared declared : types.getOrDefault(name, List.of())) {
                    found.add(declared);
                    addBases(declared, work, Collections.newSetFromMap(new IdentityHashMap<>()));
                }
                for (List<String> body : outline.definitions(name)) {
                    work.addAll(body);
                    work.add(String.join(" ", body));
                }
            }
        }
        return found;
    }

    /** Whether the type is a struct that is only ever pointed to, whose size it would be an error to ask. */
    boolean isNeverDefined(String type) {
        boolean endsInTag = type.startsWith("struct ");
        for (Declared declared : behind(List.of(type))) {
            if (declared.fields() != null) {
                return false;
            }
            endsInTag |= declared.base().startsWith("struct ");
        }
        return endsInTag && !outline.anyMacroHas("struct") && !outline.anyMacroHas("{");
    }

    private static void addBases(Declared declared, Deque<String> names, Set<List<Declared>> seen) {
        names.add(declared.base());
        List<Declared> fields = declared.fields();
        if (fields != null && seen.add(fields)) {
            for (Declared field : fields) {
                addBases(field, names, seen);
            }
        }
    }

    private void add(Declared declared) {
        types.computeIfAbsent(declared.name(), _ -> new ArrayList<>()).add(declared);
    }

    /** Reads up to a semicolon. Null if it is not of the plain form, or a macro in it may declare more. */
    private @Nullable List<Declared> declaration(int depth) {
        List<Declared> found = new ArrayList<>();
        Declared type = null;
        List<Word> names = new ArrayList<>();
        int ranks = 0;
        boolean pointer = false;
        while (next < words.size() && !at("}") && !at("{") && !at("(")) {
            Word word = words.get(next);
            if (TAGS.contains(word.text())) {
                type = tagged(depth);
                continue;
            }
            next++;
            if (word.is("[")) {
                ranks++;
                skipPast("[", "]");
            } else if (word.is(",") || word.is(";")) {
                if (names.isEmpty()) {
                    return type == null ? found : unnamed(type);
                }
                Word name = names.removeLast();
                String base = type != null ? type.base() : names.isEmpty() ? "" : meaning(names.getLast());
                List<Declared> fields = type == null ? null : type.fields();
                type = new Declared(name.text(), name.region(), base, fields, ranks, pointer);
                found.add(type);
                if (word.is(";")) {
                    return found;
                }
                names.clear();
                ranks = 0;
                pointer = false;
            } else if (word.is("*")) {
                pointer = true;
            } else if (!word.isName() || outline.macroHas(word.text(), ";") || outline.macroHas(word.text(), ",")) {
                return null;
            } else if (!QUALIFIERS.contains(word.text())) {
                names.add(word);
            }
        }
        return null;
    }

    /** The fields of a struct with no name belong to the one around it. */
    private @Nullable List<Declared> unnamed(Declared type) {
        List<Declared> fields = type.fields();
        return fields == null
                ? List.of()
                : fields.isEmpty() || words.get(next - 1).depth() == 0 ? null : fields;
    }

    /** Sees through a macro that has one meaning. */
    private String meaning(Word word) {
        Set<List<String>> bodies = new HashSet<>(outline.definitions(word.text()));
        return bodies.isEmpty()
                ? word.text()
                : bodies.size() == 1 ? String.join(" ", bodies.iterator().next()) : "";
    }

    /** Reads a struct, union or enum, and gives its type. A definition with a tag is noted under that. */
    private Declared tagged(int depth) {
        Word keyword = words.get(next++);
        String tag = next < words.size() && words.get(next).isName()
                ? keyword.text() + " " + words.get(next++).text()
                : "";
        if (!at("{")) {
            return new Declared("", keyword.region(), tag, null, 0, false);
        }
        int inside = words.get(next++).depth() + 1;
        List<Declared> fields = keyword.is("struct") && depth < MAX_DEPTH ? fields(depth + 1) : List.of();
        while (next < words.size() && words.get(next).depth() >= inside) {
            next++;
        }
        if (!tag.isEmpty()) {
            add(new Declared(tag, keyword.region(), "", fields, 0, false));
        }
        return new Declared("", keyword.region(), tag, tag.isEmpty() ? fields : null, 0, false);
    }

    private List<Declared> fields(int depth) {
        List<Declared> fields = new ArrayList<>();
        while (!at("}")) {
            List<Declared> more = declaration(depth);
            if (more == null) {
                return List.of();
            }
            fields.addAll(more);
        }
        return fields;
    }

    private void skipPast(String opener, String closer) {
        for (int open = 1; open > 0 && next < words.size(); next++) {
            open += at(opener) ? 1 : at(closer) ? -1 : 0;
        }
    }

    private boolean at(String spelling) {
        return next < words.size() && words.get(next).is(spelling);
    }
}
