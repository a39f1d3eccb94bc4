package org.gleba.language.nodes;

import org.gleba.language.syntax.Span;
import org.gleba.language.values.Errors;

/** A construct that only a device can run. */
final class RefusalNode extends OperationNode {
    private final String sentence;

    RefusalNode(Span span, String sentence) {
        super(span);
        this.sentence = sentence;
    }

    @Override
    Object apply(Object[] values) {
        throw Errors.type(sentence);
    }
}
