package org.gleba.interop.csource;

import java.util.Set;
import org.gleba.interop.csource.Declaration.Kind;

/** Reads one declaration. */
final class DeclarationReader {
    private static final Set<String> CLASS_KEYS = Set.of("struct", "class", "union", "enum");

    private final Words words;
    private final int limit;
    private final Declaration declaration;
    private int at;
    private int name = -1;
    private boolean inClassHead;
    private boolean afterColon;
    private boolean anglesClose = true;

    DeclarationReader(Words words, int start, int limit, String scope) {
        this.words = words;
        this.limit = limit;
        declaration = new Declaration(start, scope);
        at = start;
    }

    Declaration read() {
        while (at < limit && !words.is(at, ";") && declaration.body < 0) {
            step();
        }
        endDeclarator();
        boolean ended = declaration.body >= 0 ? at <= limit : at < limit;
        declaration.end = Math.min(declaration.body >= 0 ? at : at + 1, limit);
        declaration.kind = ended ? kind() : Kind.BROKEN;
        return declaration;
    }

    private Kind kind() {
        if (declaration.has("static_assert")) {
            return Kind.ASSERTION;
        }
        if (declaration.has("typedef") || declaration.has("using") || declaration.has("namespace")) {
            return Kind.TYPE;
        }
        if (isFunction()) {
            return Kind.FUNCTION;
        }
        if (declaration.declarators.isEmpty()) {
            return declaration.tags.isEmpty() && declaration.members.isEmpty() ? Kind.BROKEN : Kind.TYPE;
        }
        boolean untyped = declaration.declarators.getFirst() == declaration.start;
        return untyped ? Kind.BROKEN : Kind.VARIABLE;
    }

    private boolean isFunction() {
        return declaration.parameters >= 0;
    }

    private void step() {
        switch (words.text(at)) {
            case "template" -> template();
            case "operator" -> operator();
            case "(" -> parentheses();
            case "{" -> braces();
            case "=" -> initializer();
            case "<" -> skipAngles();
            case ":" -> {
                afterColon = true;
                at++;
            }
            case "," -> {
                if (!afterColon) {
                    endDeclarator();
                }
                at++;
            }
            case "*" -> {
                declaration.constant = false;
                inClassHead = false;
                at++;
            }
            default -> word();
        }
    }

    private void word() {
        String text = words.text(at);
        if (Keywords.isAttribute(text) && words.is(at + 1, "(")) {
            at++;
        } else if (Keywords.isKeyword(text)) {
            declaration.specifiers.add(text);
            declaration.constant |= text.equals("const");
            inClassHead |= CLASS_KEYS.contains(text) && !isFunction();
        } else if (words.isIdentifier(at) && !isFunction() && !afterColon) {
            named();
        }
        at = words.after(at);
    }

    private void named() {
        if (inClassHead && (declaration.tags.isEmpty() || words.is(at - 1, "::"))) {
            declaration.tags.add(at);
            return;
        }
        if (name >= 0 && isToolkitQualifier(words.text(name))) {
            declaration.specifiers.add("__device__");
        }
        inClassHead = false;
        name = at;
    }

    /** The toolkit's own macros are not expanded here. */
    private static boolean isToolkitQualifier(String name) {
        return (name.startsWith("_") && name.contains("DEVICE"))
                || name.startsWith("_CG_")
                || name.equals("QUALIFIERS");
    }

    private void template() {
        at++;
        boolean parameters = words.is(at, "<") && !words.is(at + 1, ">");
        declaration.template |= parameters;
        declaration.instance |= !parameters && at == declaration.start + 1;
    }

    private void skipAngles() {
        int after = anglesClose && words.isIdentifier(at - 1) ? words.afterAngles(at, limit) : at + 1;
        anglesClose &= after >= 0;
        at = Math.max(after, at + 1);
    }

    private void operator() {
        name = at;
        at += words.is(at + 1, "(") ? 3 : 1;
        while (at < limit && !words.is(at, "(") && !words.is(at, ";")) {
            at++;
        }
    }

    private void parentheses() {
        int after = words.after(at);
        boolean nested =
                words.is(at + 1, "*") || words.is(at + 1, "&") || (declaration.has("typedef") && words.is(after, "("));
        boolean value =
                words.is(at + 1, Token.Kind.NUMBER) || words.is(at + 1, Token.Kind.STRING) || words.is(at + 1, "-");
        if (!isFunction() && nested && !words.is(name, "operator")) {
            for (int i = at + 1; i < Math.min(after, limit); i = words.after(i)) {
                name = words.isName(i) ? i : name;
            }
            after = words.is(after, "(") ? words.after(after) : after;
        } else if (!isFunction() && !(value && words.is(after, ";"))) {
            declaration.parameters = at;
        }
        inClassHead = false;
        at = after;
    }

    private void braces() {
        int after = words.after(at);
        if (isFunction()) {
            boolean memberInitializer = afterColon && !words.is(at - 1, ")") && !words.is(at - 1, "}");
            declaration.body = memberInitializer ? -1 : at;
        } else if (inClassHead) {
            classBody(at + 1, Math.min(after - 1, limit));
        }
        at = after;
    }

    private void classBody(int from, int to) {
        if (declaration.has("enum")) {
            for (int i = from; i < to; i = words.after(i)) {
                if (words.isName(i) && (i == from || words.is(i - 1, ","))) {
                    declaration.tags.add(i);
                }
            }
        } else {
            Scopes.read(words, from, to, declaration.scope, declaration.members);
        }
        declaration.definesType = true;
        inClassHead = false;
        afterColon = false;
    }

    private void initializer() {
        declaration.initialized = true;
        while (at < limit && !words.is(at, ";") && !words.is(at, ",")) {
            if (words.is(at, "__global__")) {
                // The semicolon before a kernel is missing, which the compiler must see.
                declaration.specifiers.add("__global__");
            }
            if (words.is(at, "<")) {
                skipAngles();
            } else {
                at = words.after(at);
            }
        }
    }

    private void endDeclarator() {
        if (name >= 0) {
            declaration.declarators.add(name);
        }
        name = -1;
    }
}
