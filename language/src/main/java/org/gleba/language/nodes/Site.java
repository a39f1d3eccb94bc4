package org.gleba.language.nodes;

import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.instrumentation.Tag;
import java.util.List;
import org.gleba.language.syntax.Span;

/** What tools know of a node: what it is, all the text that it stands for, and the names that it sees. */
final class Site {
    static final int STATEMENT = 1;
    static final int EXPRESSION = 1 << 1;
    static final int CALL = 1 << 2;
    static final int ROOT = 1 << 3;
    static final int ROOT_BODY = 1 << 4;
    static final int TRY_BLOCK = 1 << 5;
    static final int READ = 1 << 6;
    static final int WRITE = 1 << 7;

    final Span extent;
    final Scope scope;

    /** How many names the scope has declared before the node runs, and after. */
    final int namesBefore;

    final int namesAfter;

    private int roles;
    private List<String> variables = List.of();

    /** For a node that has just been built, and declares nothing. */
    Site(Span extent, Scope scope) {
        this(extent, scope, scope.declaredCount());
    }

    Site(Span extent, Scope scope, int namesBefore) {
        this.extent = extent;
        this.scope = scope;
        this.namesBefore = namesBefore;
        this.namesAfter = scope.declaredCount();
    }

    Site add(int role) {
        roles |= role;
        return this;
    }

    /** {@code role} is {@link #READ} or {@link #WRITE}. */
    void addVariables(int role, List<String> names) {
        if (!names.isEmpty()) {
            add(role).variables = names;
        }
    }

    boolean is(int role) {
        return (roles & role) != 0;
    }

    List<String> variables() {
        return variables;
    }

    boolean hasTag(Class<? extends Tag> tag) {
        return (tag == StandardTags.StatementTag.class && is(STATEMENT))
                || (tag == StandardTags.ExpressionTag.class && is(EXPRESSION))
                || (tag == StandardTags.CallTag.class && is(CALL))
                || (tag == StandardTags.RootTag.class && is(ROOT))
                || (tag == StandardTags.RootBodyTag.class && is(ROOT_BODY))
                || (tag == StandardTags.TryBlockTag.class && is(TRY_BLOCK))
                || (tag == StandardTags.ReadVariableTag.class && is(READ))
                || (tag == StandardTags.WriteVariableTag.class && is(WRITE));
    }
}
