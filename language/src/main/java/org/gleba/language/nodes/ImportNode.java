package org.gleba.language.nodes;

import com.oracle.truffle.api.source.Source;
import org.gleba.language.syntax.Span;

/** The namespace that an {@code import} binds. */
final class ImportNode extends OperationNode {
    private final Scripts scripts;
    private final String path;

    ImportNode(Span span, Scripts scripts, String path) {
        super(span);
        this.scripts = scripts;
        this.path = path;
    }

    @Override
    Object apply(Object[] values) {
        return scripts.importFile(path, (Source) span.source().origin());
    }
}
