package org.gleba.language.nodes;

import java.util.function.Supplier;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Errors;

/** A construct that the host cannot run, though a device may. */
final class RefusalNode extends OperationNode {
    private final Supplier<GlebaError> error;

    RefusalNode(Span span, String sentence) {
        this(span, () -> Errors.type(sentence));
    }

    RefusalNode(Span span, Supplier<GlebaError> error) {
        super(span);
        this.error = error;
    }

    @Override
    Object apply(Object[] values) {
        throw error.get();
    }
}
