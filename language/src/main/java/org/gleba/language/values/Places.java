package org.gleba.language.values;

import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** Where a span lies in its file. Lines and columns count from 1, and columns count code points. */
public final class Places {
    private Places() {}

    public static int line(Span span) {
        String text = span.source().text();
        int line = 1;
        for (int i = text.indexOf('\n'); i >= 0 && i < span.start(); i = text.indexOf('\n', i + 1)) {
            line++;
        }
        return line;
    }

    public static int column(Span span) {
        return span.source().text().codePointCount(lineStart(span), span.start()) + 1;
    }

    static int lineStart(Span span) {
        String text = span.source().text();
        int start = text.lastIndexOf('\n', span.start() - 1) + 1;
        return start == 0 && span.start() > 0 && text.charAt(0) == '\uFEFF' ? 1 : start;
    }

    /** Like {@code file:line:column}. */
    public static String label(Span span) {
        return span.source().name() + ":" + line(span) + ":" + column(span);
    }

    public static @Nullable SourceSection section(Span span) {
        if (!(span.source().origin() instanceof Source source)) {
            return null;
        }
        int end = Math.min(span.end(), source.getLength());
        int start = Math.min(span.start(), end);
        return source.createSection(start, end - start);
    }
}
