package org.gleba.language.nodes;

import com.oracle.truffle.api.Assumption;
import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.UnexpectedResultException;
import java.util.Objects;
import org.gleba.language.runtime.Global;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Lease;
import org.jspecify.annotations.Nullable;

/** Reads a top-level name or, while there is none, a built-in one. Unless it is a {@code var}, it is a constant. */
final class ReadGlobalNode extends ExpressionNode {
    private final Global global;
    private final Scope scope;

    @CompilationFinal
    private Meaning meaning = Meaning.UNKNOWN;

    /** {@code constant} is null for a {@code var}. */
    private record Meaning(Assumption holds, @Nullable Object constant) {
        static final Meaning UNKNOWN = new Meaning(Assumption.NEVER_VALID, null);
    }

    ReadGlobalNode(Span span, Global global, Scope scope) {
        super(span);
        this.global = global;
        this.scope = scope;
    }

    private @Nullable Object constant() {
        Meaning known = meaning;
        if (!known.holds.isValid()) {
            CompilerDirectives.transferToInterpreterAndInvalidate();
            known = resolve();
            meaning = known;
        }
        return known.constant;
    }

    private Meaning resolve() {
        Assumption holds = global.definition();
        Object value = global.get();
        if (value == null) {
            value = scope.globals().context().builtins().member(global.name());
        }
        if (value == null) {
            throw fail(NameErrors.undefined(global.name(), scope));
        }
        return new Meaning(holds, global.isVariable() ? null : value);
    }

    @Override
    Object execute(VirtualFrame frame) {
        Object constant = constant();
        return constant != null && Lease.hold(constant) ? constant : Objects.requireNonNull(global.read());
    }

    @Override
    long executeLong(VirtualFrame frame) throws UnexpectedResultException {
        return constant() == null && global.isLong() ? global.getLong() : super.executeLong(frame);
    }

    @Override
    double executeDouble(VirtualFrame frame) throws UnexpectedResultException {
        return constant() == null && global.isDouble() ? global.getDouble() : super.executeDouble(frame);
    }
}
