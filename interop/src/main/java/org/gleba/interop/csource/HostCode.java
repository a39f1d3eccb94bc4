package org.gleba.interop.csource;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.gleba.interop.csource.Declaration.Kind;

/**
 * Decides which declarations NVRTC must not see. Host functions and variables go. Types and constants stay if device
 * code names them, or else if they are sure to compile, since a script may give them to a template.
 */
final class HostCode {
    private static final Set<String> BEFORE_DECLARED = Set.of("*", "&", ">", ">>", ",", "}", ".", "...");
    private static final Set<String> AFTER_DECLARED = Set.of(";", ",", "[", "=", ")", ":", "{", "(", ">");
    private static final Set<String> HOST_NAMESPACES = Set.of("thrust", "boost", "torch", "at", "cv");

    private final Words words;
    private final Prelude prelude;
    private final Set<String> used = new HashSet<>();
    private final Set<String> kept = new HashSet<>();
    private final Set<String> constantCallables = new HashSet<>();
    private final Set<String> dropped = new HashSet<>();

    HostCode(Words words, List<Declaration> declarations, Set<String> perhapsUsed, Prelude prelude) {
        this.words = words;
        this.prelude = prelude;
        dropFunctionsAndVariables(declarations);
        findUsed(declarations, perhapsUsed);
        Set<String> scopes = new HashSet<>();
        for (Declaration declaration : declarations) {
            declaration.dropped = declaration.dropped || !stays(declaration);
            (declaration.dropped ? dropped : kept).addAll(declaration.names(words));
            if (scopes.add(declaration.scope)) {
                kept.addAll(List.of(declaration.scope.split("::", -1)));
            }
            if (!declaration.dropped && (declaration.has("constexpr") || declaration.kind == Kind.TYPE)) {
                constantCallables.addAll(declaration.names(words));
            }
        }
    }

    boolean isDropped(String name) {
        return dropped.contains(name) && !kept.contains(name);
    }

    /** Visits the index of each word of a declaration, but for those of its dropped members. */
    static void forEachKept(Declaration declaration, IntConsumer visitor) {
        int at = declaration.start;
        for (Declaration member : declaration.members) {
            for (; at < member.start; at++) {
                visitor.accept(at);
            }
            if (!member.dropped) {
                forEachKept(member, visitor);
            }
            at = member.end;
        }
        for (; at < declaration.end; at++) {
            visitor.accept(at);
        }
    }

    private void dropFunctionsAndVariables(List<Declaration> declarations) {
        Set<String> deviceTemplates = new HashSet<>();
        for (Declaration declaration : declarations) {
            List<String> names = declaration.names(words);
            if (declaration.forDevice() && declaration.template) {
                deviceTemplates.addAll(names);
            } else if (declaration.instance && declaration.body < 0 && !Collections.disjoint(deviceTemplates, names)) {
                declaration.specifiers.add("__device__");
            }
            declaration.dropped = isHost(declaration, false);
            dropMembers(declaration);
        }
    }

    private void dropMembers(Declaration declaration) {
        for (Declaration member : declaration.members) {
            member.dropped = isHost(member, true);
            if (member.dropped) {
                dropped.addAll(member.names(words));
            }
            dropMembers(member);
        }
    }

    private boolean isHost(Declaration declaration, boolean member) {
        if (declaration.forDevice() || declaration.has("constexpr") || declaration.has("consteval")) {
            return false;
        }
        if (declaration.kind == Kind.FUNCTION) {
            return !(member && isTrivial(declaration));
        }
        return declaration.kind == Kind.VARIABLE
                && !declaration.constant
                && !declaration.definesType
                && (!member || declaration.has("static"));
    }

    /** Defaulted, deleted, or like {@code Point() {}}, which a variable in device memory may need. */
    private boolean isTrivial(Declaration function) {
        int open = function.parameters;
        return function.body < 0
                ? words.is(function.end - 2, "default") || words.is(function.end - 2, "delete")
                : open == function.start + 1 && function.body == open + 2 && function.end == open + 4;
    }

    private void findUsed(List<Declaration> declarations, Set<String> perhapsUsed) {
        Map<String, List<Declaration>> declaring = new HashMap<>();
        Deque<Declaration> work = new ArrayDeque<>();
        used.addAll(perhapsUsed);
        used.add("operator");
        for (Declaration declaration : declarations) {
            if (isRoot(declaration) || (!declaration.dropped && isUsed(declaration))) {
                work.add(declaration);
            } else if (!declaration.dropped) {
                for (String name : declaration.names(words)) {
                    declaring.computeIfAbsent(name, _ -> new ArrayList<>()).add(declaration);
                }
            }
        }
        Set<Declaration> visited = new HashSet<>();
        while (!work.isEmpty()) {
            Declaration declaration = work.pop();
            if (visited.add(declaration)) {
                forEachKept(declaration, index -> {
                    if (used.add(words.text(index))) {
                        work.addAll(declaring.getOrDefault(words.text(index), List.of()));
                    }
                });
            }
        }
    }

    private static boolean isRoot(Declaration declaration) {
        for (Declaration member : declaration.members) {
            if (isRoot(member)) {
                return true;
            }
        }
        return declaration.forDevice()
                || declaration.has("namespace")
                || declaration.kind == Kind.BROKEN
                || declaration.kind == Kind.ASSERTION;
    }

    private boolean isUsed(Declaration declaration) {
        for (String name : declaration.names(words)) {
            if (used.contains(name)) {
                return true;
            }
        }
        return false;
    }

    private boolean stays(Declaration declaration) {
        if (declaration.forDevice() || declaration.kind == Kind.BROKEN) {
            return true;
        }
        boolean used = isUsed(declaration);
        if (used && declaration.definesType) {
            return true;
        }
        if (declaration.kind == Kind.VARIABLE && !declaration.has("constexpr") && isComputed(declaration, used)) {
            return false;
        }
        return (used || isRoot(declaration)) ? !namesHostCode(declaration) : compiles(declaration);
    }

    /** Whether a constant may get its value only when the host's program starts. */
    private boolean isComputed(Declaration variable, boolean used) {
        for (int index : variable.definesType ? List.<Integer>of() : keptNames(variable)) {
            String name = words.text(index);
            boolean constructed = words.is(index + 1, "(") || words.is(index + 1, "{");
            boolean constant = isDeclaredAt(index)
                    || constantCallables.contains(name)
                    || prelude.provides(name)
                    || Keywords.isLibraryType(name)
                    || words.is(index - 1, "::");
            if (constructed && (!constant || (!used && isDeclaredAt(index)))) {
                return true;
            }
        }
        return false;
    }

    private boolean namesHostCode(Declaration declaration) {
        // A function's or a template's own names may hide those of host code.
        boolean hides = declaration.kind == Kind.FUNCTION || declaration.template || declaration.definesType;
        for (int index : keptNames(declaration)) {
            String name = words.text(index);
            boolean qualifies = words.is(index + 1, "::") || declaration.has("namespace");
            if ((qualifies && HOST_NAMESPACES.contains(name) && !kept.contains(name) && !prelude.hasReal(name + "/"))
                    || (words.is(index - 1, "::") && words.is(index - 2, "std") && isHostStandard(index))
                    || (!hides && !isDeclaredAt(index) && !words.is(index - 1, "::") && isDropped(name))) {
                return true;
            }
        }
        return false;
    }

    private boolean isHostStandard(int index) {
        return !words.is(index - 4, "cuda")
                && !prelude.provides(words.text(index))
                && !kept.contains(words.text(index));
    }

    private boolean compiles(Declaration declaration) {
        Set<String> own = new HashSet<>(declaration.names(words));
        for (int index : keptNames(declaration)) {
            String name = words.text(index);
            boolean imported = declaration.has("using") && !declaration.initialized;
            boolean known = (own.contains(name) && !imported)
                    || kept.contains(name)
                    || prelude.provides(name)
                    || Keywords.isLibraryType(name);
            if (isDeclaredAt(index)) {
                own.add(name);
            } else if (!known) {
                return false;
            }
        }
        return true;
    }

    private boolean isDeclaredAt(int index) {
        return AFTER_DECLARED.contains(words.text(index + 1))
                && (words.isIdentifier(index - 1) || BEFORE_DECLARED.contains(words.text(index - 1)))
                && !words.is(index - 1, "return")
                && !words.is(index - 1, "public");
    }

    private List<Integer> keptNames(Declaration declaration) {
        List<Integer> names = new ArrayList<>();
        forEachKept(declaration, index -> {
            if (words.isName(index)) {
                names.add(index);
            }
        });
        return names;
    }
}
