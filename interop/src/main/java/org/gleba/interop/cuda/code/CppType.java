package org.gleba.interop.cuda.code;

import java.util.List;
import java.util.StringJoiner;

/**
 * A type, or a template's argument, as a mangled name tells it. C++ spells it as {@code left}, then a declarator, then
 * {@code right}.
 *
 * @param parts what a pointer, a reference or an array leads to, or the members of a pack
 */
record CppType(Kind kind, String left, String right, boolean isConst, List<CppType> parts) {
    /** Substitutions let a short name stand for an enormous one. */
    private static final int MAX_SPELLING = 16_384;

    enum Kind {
        BUILT_IN,
        NAMED,
        POINTER,
        REFERENCE,
        ARRAY,
        FUNCTION,
        PACK
    }

    CppType {
        if (left.length() + right.length() > MAX_SPELLING) {
            throw new IllegalArgumentException("the name is too long");
        }
    }

    static CppType of(Kind kind, String spelling) {
        return new CppType(kind, spelling, "", false, List.of());
    }

    static CppType pack(List<CppType> members) {
        return new CppType(Kind.PACK, list(members), "", false, members);
    }

    static String list(List<CppType> types) {
        StringJoiner list = new StringJoiner(", ");
        for (CppType type : types) {
            if (!type.spelling().isEmpty()) {
                list.add(type.spelling());
            }
            if (list.length() > MAX_SPELLING) {
                throw new IllegalArgumentException("the name is too long");
            }
        }
        return list.toString();
    }

    String spelling() {
        return left + right;
    }

    CppType target() {
        return parts.getFirst();
    }

    CppType qualified(String qualifier) {
        String spelling = kind == Kind.POINTER ? left + " " + qualifier : qualifier + " " + left;
        return new CppType(kind, spelling, right, isConst || qualifier.equals("const"), parts);
    }

    CppType indirect(Kind how, String sign) {
        boolean bracketed = kind == Kind.ARRAY || kind == Kind.FUNCTION;
        return new CppType(
                how, left + (bracketed ? " (" : "") + sign, (bracketed ? ")" : "") + right, false, List.of(this));
    }

    CppType array(String length) {
        return new CppType(Kind.ARRAY, left, "[" + length + "]" + right, isConst, List.of(this));
    }
}
