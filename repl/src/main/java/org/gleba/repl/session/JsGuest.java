package org.gleba.repl.session;

import java.util.List;
import java.util.Objects;
import org.gleba.language.runtime.GlebaContext;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;

/** GraalJS in a session. */
final class JsGuest extends Guest {
    JsGuest(Context context, GlebaContext gleba) {
        super(context, gleba, start(context));
    }

    static void configure(Context.Builder builder) {
        builder.option("js.performance", "true").option("js.text-encoding", "true");
    }

    private static Value start(Context context) {
        context.eval(Language.GLEBA.id(), "gleba.install_js()");
        return context.eval(Source.newBuilder(Language.JS.id(), resource("session.js"), "<gleba>")
                .internal(true)
                .buildLiteral());
    }

    @Override
    public Value evaluate(Input input) {
        Value result;
        try {
            result = new Input(input.name(), redefinable(input.code()), input.file())
                    .evaluate(context, Language.JS, "application/javascript");
        } catch (PolyglotException thrown) {
            if (thrown.isInternalError() || thrown.isInterrupted() || thrown.isExit() || thrown.isCancelled()) {
                throw thrown;
            }
            String kind = Objects.requireNonNullElse(Failure.member(thrown, "name"), "Error");
            String message = Objects.requireNonNullElse(Failure.member(thrown, "message"), thrown.toString());
            throw new SessionException(new Failure(kind, message, JsReports.of(thrown), false));
        }
        settle();
        return result;
    }

    /** A top-level {@code let} or {@code const} could be neither run again nor set by another language. */
    private static String redefinable(String code) {
        StringBuilder text = new StringBuilder(code);
        int depth = 0;
        List<Syntax.Piece> pieces = Syntax.spans(Language.JS, code);
        for (int i = 0; i + 1 < pieces.size(); i++) {
            Syntax.Piece piece = pieces.get(i);
            depth += piece.nesting(code);
            String word = piece.text(code);
            Syntax.Piece next = pieces.get(i + 1);
            boolean declares = next.kind() == Syntax.Kind.NAME || next.nesting(code) > 0;
            if (depth == 0
                    && declares
                    && piece.kind() == Syntax.Kind.KEYWORD
                    && (word.equals("let") || word.equals("const"))) {
                text.replace(piece.start(), piece.end(), "var" + " ".repeat(word.length() - "var".length()));
            }
        }
        return text.toString();
    }
}
