package org.gleba.interop.csource;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.csource.Macros.Macro;

/** Replaces a macro's call, and the calls in what it gives. */
final class Expansion {
    /** A token to scan again, or else the end of the body of the macro that the token names. */
    private record Pending(Token token, boolean endsMacro) {}

    private final Macros macros;
    private final boolean likely;
    private final Set<String> active;
    private final int depth;
    private final Deque<Pending> pending = new ArrayDeque<>();
    private List<Token> source = List.of();
    private int next;

    Expansion(Macros macros, boolean likely, Set<String> active, int depth) {
        this.macros = macros;
        this.likely = likely;
        this.active = active;
        this.depth = depth;
    }

    List<Token> all(List<Token> tokens) {
        List<Token> out = new ArrayList<>();
        for (int index = 0; index < tokens.size(); ) {
            index = one(tokens, index, out);
        }
        return out;
    }

    int one(List<Token> tokens, int index, List<Token> out) {
        source = tokens;
        next = index + 1;
        replace(tokens.get(index), out);
        while (hasPending()) {
            replace(pending.pop().token(), out);
        }
        return next;
    }

    private void replace(Token name, List<Token> out) {
        macros.spend(1, depth);
        Macro macro = active.contains(name.text()) ? null : macros.find(name.text(), likely);
        if (macro == null || (macro.parameters() != null && !opensCall())) {
            out.add(name);
            return;
        }
        Map<String, List<Token>> arguments = new HashMap<>();
        if (macro.parameters() != null) {
            List<Token> call = new ArrayList<>();
            if (!readCall(call)) {
                out.add(name);
                out.addAll(call);
                return;
            }
            bind(macro.parameters(), macro.variadic(), call, arguments);
        }
        List<Token> body = substitute(macro.body(), arguments);
        active.add(name.text());
        pending.push(new Pending(name, true));
        for (Token token : body.reversed()) {
            pending.push(new Pending(token, false));
        }
    }

    private boolean hasPending() {
        while (!pending.isEmpty() && pending.getFirst().endsMacro()) {
            active.remove(pending.pop().token().text());
        }
        return !pending.isEmpty();
    }

    private boolean opensCall() {
        return hasPending()
                ? pending.getFirst().token().is("(")
                : next < source.size() && source.get(next).is("(");
    }

    /** False if the source ends, or a directive comes, before the closing parenthesis. */
    private boolean readCall(List<Token> call) {
        int open = 0;
        while (hasPending() || (next < source.size() && !source.get(next).startsDirective())) {
            Token token = pending.isEmpty() ? source.get(next++) : pending.pop().token();
            macros.spend(1, depth);
            call.add(token);
            open += nesting(token);
            if (open == 0) {
                return true;
            }
        }
        return false;
    }

    private static int nesting(Token token) {
        return token.is("(") ? 1 : token.is(")") ? -1 : 0;
    }

    private static void bind(List<String> names, boolean variadic, List<Token> call, Map<String, List<Token>> bound) {
        int at = 1;
        for (int n = 0; n < names.size(); n++) {
            boolean rest = variadic && n == names.size() - 1;
            int start = at;
            for (int open = 0;
                    at < call.size() - 1 && (rest || open > 0 || !call.get(at).is(","));
                    at++) {
                open += nesting(call.get(at));
            }
            bound.put(names.get(n), call.subList(start, at));
            at = Math.min(at + 1, call.size() - 1);
        }
    }

    private List<Token> substitute(List<Token> body, Map<String, List<Token>> arguments) {
        List<Token> out = new ArrayList<>();
        Map<String, List<Token>> expanded = new HashMap<>();
        boolean hasLeft = false;
        for (int i = 0; i < body.size(); i++) {
            Token token = body.get(i);
            if (token.is("##")) {
                continue;
            }
            boolean pasted = i > 0 && body.get(i - 1).is("##");
            String following = i + 1 < body.size() ? body.get(i + 1).text() : "";
            List<Token> quoted = token.is("#") ? arguments.get(following) : null;
            List<Token> part = arguments.get(token.text());
            if (quoted != null) {
                part = List.of(quote(quoted));
                i++;
            } else if (part == null) {
                part = List.of(token);
            } else if (!pasted && !following.equals("##")) {
                List<Token> argument = part;
                part = expanded.computeIfAbsent(
                        token.text(), _ -> new Expansion(macros, likely, active, depth + 1).all(argument));
            }
            macros.spend(part.size() + 1, depth);
            append(out, part, pasted && hasLeft);
            hasLeft = !part.isEmpty() || (pasted && hasLeft);
        }
        return out;
    }

    private void append(List<Token> out, List<Token> part, boolean paste) {
        if (!paste || part.isEmpty()) {
            out.addAll(part);
            return;
        }
        String joined = out.removeLast().text() + part.getFirst().text();
        macros.spend(joined.length(), depth);
        out.addAll(Lexer.tokens(joined));
        out.addAll(part.subList(1, part.size()));
    }

    private Token quote(List<Token> tokens) {
        String text = Token.join(tokens).replace("\\", "\\\\").replace("\"", "\\\"");
        macros.spend(text.length(), depth);
        return new Token(Token.Kind.STRING, '"' + text + '"', 0, 0, 0, false);
    }
}
