package org.gleba.language.arrays;

import org.gleba.interop.ir.DType;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Leased;
import org.jspecify.annotations.Nullable;

/** A buffer, or an element-wise expression that will become one. */
public abstract class Operand extends Leased {
    Operand(@Nullable Lease lease) {
        super(lease);
    }

    abstract DType dtype();

    abstract long[] shape();

    /** A buffer of the context that this is in. */
    abstract ArrayValue anchor();

    /** The elements, in memory. */
    abstract ArrayValue computed();

    @Override
    public final String typeName() {
        return "buffer";
    }

    @Override
    protected final @Nullable Object answer(GlebaValue callee, Object[] arguments, String[] names) {
        Object result = ArrayCalls.call(anchor().sharedSite(), callee, arguments, names);
        return result instanceof Deferred deferred ? deferred.computed() : result;
    }
}
