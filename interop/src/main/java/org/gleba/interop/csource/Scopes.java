package org.gleba.interop.csource;

import java.util.List;
import java.util.Set;

/** Splits namespaces and classes into their declarations. */
final class Scopes {
    private static final Set<String> ACCESS = Set.of("public", "protected", "private");

    private Scopes() {}

    /** Those of inner namespaces and of {@code extern "C"} blocks are in the one list. */
    static void read(Words words, int from, int to, String scope, List<Declaration> out) {
        int at = from;
        while (at < to) {
            int brace = blockBrace(words, at);
            if (brace >= 0) {
                int end = Math.min(words.after(brace) - 1, to);
                read(words, brace + 1, end, scope + namespaces(words, at, brace), out);
                at = end + 1;
            } else if (words.is(at, ";") || Words.nesting(words.text(at)) < 0) {
                at++;
            } else if (ACCESS.contains(words.text(at)) && words.is(at + 1, ":")) {
                at += 2;
            } else if (words.is(at, "_Pragma")) {
                at = words.after(at + 1);
            } else {
                out.add(new DeclarationReader(words, at, to, scope).read());
                at = out.getLast().end;
            }
        }
    }

    private static int blockBrace(Words words, int start) {
        int at = words.is(start, "inline") ? start + 1 : start;
        if (words.is(at, "extern") && words.is(at + 1, Token.Kind.STRING)) {
            at += 2;
        } else if (words.is(at, "namespace")) {
            do {
                at++;
            } while (words.isIdentifier(at) || words.is(at, "::"));
        } else {
            return -1;
        }
        return words.is(at, "{") ? at : -1;
    }

    private static String namespaces(Words words, int start, int brace) {
        StringBuilder names = new StringBuilder();
        for (int i = start; i < brace; i++) {
            names.append(words.isName(i) ? words.text(i) + "::" : "");
        }
        return names.toString();
    }
}
