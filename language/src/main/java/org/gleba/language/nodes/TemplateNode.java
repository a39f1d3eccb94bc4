package org.gleba.language.nodes;

import org.gleba.language.syntax.Span;
import org.gleba.language.values.Format;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Limits;
import org.gleba.language.values.Printer;
import org.jspecify.annotations.Nullable;

/** A string with interpolations. */
final class TemplateNode extends OperationNode {
    TemplateNode(Span span, ExpressionNode[] pieces) {
        super(span, pieces);
    }

    @Override
    Object apply(Object[] values) {
        StringBuilder text = new StringBuilder();
        for (Object value : values) {
            String piece = value.toString();
            Limits.stringLength((double) text.length() + piece.length());
            text.append(piece);
        }
        return text.toString();
    }

    /** One interpolation. It becomes text at once, since a later one may change the value. */
    static final class Piece extends OperationNode {
        private final @Nullable String spec;
        private volatile @Nullable Format format;

        Piece(ExpressionNode value, @Nullable String spec) {
            super(value.span, value);
            this.spec = spec;
        }

        @Override
        Object apply(Object[] values) {
            Object text = text(values[0]);
            Lease.drop(values[0]);
            return text;
        }

        private Object text(Object value) {
            if (spec == null) {
                return Printer.str(value);
            }
            Format parsed = format;
            if (parsed == null) {
                parsed = new Format(spec);
                format = parsed;
            }
            return parsed.apply(value);
        }
    }
}
