package org.gleba.interop.csource;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A declaration in a namespace or a class, as far as it can be read without knowing which names are types. */
final class Declaration {
    enum Kind {
        FUNCTION,
        VARIABLE,
        /** A class, an enumeration, a typedef or a {@code using}. */
        TYPE,
        ASSERTION,
        /** It has no end, or makes no sense: the compiler shall say why. */
        BROKEN
    }

    final int start;
    /** Its namespaces, each with {@code ::} after it. */
    final String scope;
    /** Where it names functions, variables and aliases. */
    final List<Integer> declarators = new ArrayList<>();
    /** Where it names a class, an enumeration or enumerators. */
    final List<Integer> tags = new ArrayList<>();

    final List<Declaration> members = new ArrayList<>();
    /** The keywords outside all brackets, before any initializer or body. */
    final Set<String> specifiers = new HashSet<>();

    Kind kind = Kind.VARIABLE;
    int end;
    /** Where a function's parameters open. */
    int parameters = -1;
    /** Where a function's body opens. */
    int body = -1;

    boolean template;
    /** An explicit instantiation or specialization. */
    boolean instance;

    boolean definesType;
    boolean initialized;
    boolean constant;
    boolean dropped;

    Declaration(int start, String scope) {
        this.start = start;
        this.scope = scope;
    }

    boolean has(String specifier) {
        return specifiers.contains(specifier);
    }

    boolean inDeviceMemory() {
        return has("__device__") || has("__constant__") || has("__managed__");
    }

    boolean forDevice() {
        return inDeviceMemory() || has("__global__") || has("__shared__");
    }

    List<String> names(Words words) {
        List<String> names = new ArrayList<>();
        declarators.forEach(index -> names.add(words.text(index)));
        tags.forEach(index -> names.add(words.text(index)));
        return names;
    }
}
