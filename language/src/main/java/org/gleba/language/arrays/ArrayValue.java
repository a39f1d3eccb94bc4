package org.gleba.language.arrays;

import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.ir.DType;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.syntax.UnaryOperator;
import org.gleba.language.values.Lease;
import org.jspecify.annotations.Nullable;

/** A buffer as array arithmetic sees it. Its operators serve callers that are not a script's own expressions. */
public abstract class ArrayValue extends Operand {
    protected ArrayValue(@Nullable Lease lease) {
        super(lease);
    }

    /** The buffer, which is open. */
    public abstract Buffer buffer();

    /** Where work on this buffer is queued. */
    public abstract Stream stream();

    /** Another buffer of the same script: a view of this one, or a new one that nothing else has. */
    public abstract ArrayValue wrap(Buffer other);

    @Override
    public abstract Object index(Object[] subscripts);

    /** The view that the subscripts select, or null if they select a copy. */
    public abstract @Nullable Buffer part(Object[] subscripts);

    /** The site of the operations that have no place in a script. */
    protected abstract FusionSite sharedSite();

    @Override
    final DType dtype() {
        return buffer().dtype();
    }

    @Override
    final long[] shape() {
        return buffer().shape();
    }

    @Override
    final ArrayValue anchor() {
        return this;
    }

    @Override
    final ArrayValue computed() {
        return this;
    }

    @Override
    public @Nullable Object binary(BinaryOperator operator, Object other, boolean reflected) {
        Deferred result = ArrayOperators.binary(
                sharedSite(), ArrayOperators.elementwise(operator), reflected ? other : this, reflected ? this : other);
        return result == null ? null : result.computed();
    }

    @Override
    public final boolean updateInPlace(BinaryOperator operator, Object other) {
        return ArrayOperators.update(sharedSite(), ArrayOperators.elementwise(operator), this, other);
    }

    @Override
    public final Object unary(UnaryOperator operator) {
        return ArrayOperators.unary(sharedSite(), operator, this).computed();
    }
}
