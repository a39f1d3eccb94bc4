package org.gleba.language.arrays;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.BitSet;
import java.util.Objects;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Elementwise;
import org.gleba.interop.gpu.Reductions;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.template.Reducer;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Nil;
import org.jspecify.annotations.Nullable;

/**
 * An element-wise expression that has been checked, and waits for the operation that takes it so as to share its kernel.
 * It passes only from a node to its parent, once: no script ever has one. It holds its buffers until it has run.
 */
public final class Deferred extends Operand {
    final Formula.Step formula;

    /** Buffers, other such expressions, and encoded host values. */
    final Object[] parts;

    private final long[] shape;
    private final ArrayValue anchor;
    private @Nullable ArrayValue result;
    private boolean taken;

    /** The one that was waiting in the same frame when this was made. */
    private @Nullable Deferred earlier;

    Deferred(Formula.Step formula, Object[] parts, long[] shape) {
        super(null);
        this.formula = formula;
        this.parts = parts;
        this.shape = shape;
        ArrayValue first = null;
        for (int i = 0; i < parts.length; i++) {
            if (parts[i] instanceof Deferred deferred) {
                deferred.taken = true;
                if (deferred.result != null) {
                    parts[i] = deferred.result;
                    Lease.hold(parts[i]);
                }
            } else {
                Lease.share(parts[i]);
            }
            if (first == null && parts[i] instanceof Operand array) {
                first = array.anchor();
            }
        }
        anchor = Objects.requireNonNull(first);
    }

    /** The value, with a hold, if it is deferred; any other as it is. */
    @TruffleBoundary
    public static Object settle(Object value) {
        if (!(value instanceof Deferred deferred)) {
            return value;
        }
        ArrayValue computed = deferred.computed();
        deferred.result = null;
        Lease.hold(computed);
        return computed;
    }

    /** Notes that this is the latest of a frame's expressions, after {@code latest}. */
    public void follow(@Nullable Deferred latest) {
        earlier = latestWaiting(latest);
    }

    /** The latest, from {@code latest} back, that nothing has taken or computed. */
    public static @Nullable Deferred latestWaiting(@Nullable Deferred latest) {
        Deferred found = latest;
        while (found != null && !found.isWaiting()) {
            found = found.earlier;
        }
        return found;
    }

    /** Computes this and the earlier ones, unless something has taken them. */
    public void computeWaiting() {
        if (earlier != null) {
            earlier.computeWaiting();
        }
        if (isWaiting()) {
            computed();
        }
    }

    boolean isWaiting() {
        return !taken;
    }

    boolean isUncomputed() {
        return result == null;
    }

    @Override
    DType dtype() {
        return formula.dtype;
    }

    @Override
    long[] shape() {
        return shape;
    }

    @Override
    ArrayValue anchor() {
        return result != null ? result : anchor;
    }

    @Override
    ArrayValue computed() {
        if (result == null) {
            Gathering all = new Gathering(parts, formula.inputs, formula.values);
            Buffer output = Buffer.allocateResult(all.inputs(), anchor.buffer().context(), formula.dtype, shape);
            try {
                run(all, output, anchor.stream());
            } catch (GlebaError failure) {
                output.close();
                throw failure;
            }
            result = anchor.wrap(output);
        }
        return result;
    }

    /** Computes this straight into a part of a buffer, if it is still waiting and its elements can go there. */
    public boolean storeIn(ViewSite site, ArrayValue container, Object[] subscripts) {
        Buffer target = isWaiting() ? site.part(container, subscripts) : null;
        if (target == null || !Casts.isPossible(formula.dtype, target.dtype())) {
            return false;
        }
        storeIn(target, container.stream());
        return true;
    }

    void storeIn(Buffer target, Stream stream) {
        anchor.buffer().requireUsableIn(target.context());
        run(new Gathering(parts, formula.inputs, formula.values), target, stream);
    }

    private void run(Gathering all, Buffer output, Stream stream) {
        Elementwise.run(formula.function(all.sources, output.dtype()), output, all.inputs(), all.values, stream);
        finish();
    }

    /** The elements are scalars. */
    ArrayValue reduce(Reducer reducer, BitSet axes) {
        Gathering all = new Gathering(parts, formula.inputs, formula.values);
        Buffer reduced = Reductions.run(
                reducer,
                formula.function(all.sources, formula.dtype),
                (Scalar) formula.dtype,
                all.inputs(),
                all.values,
                shape,
                axes,
                anchor.stream());
        finish();
        return anchor.wrap(reduced);
    }

    private void finish() {
        taken = true;
        for (int i = 0; i < parts.length; i++) {
            if (parts[i] instanceof Deferred deferred) {
                deferred.finish();
            } else {
                Lease.drop(parts[i]);
            }
            parts[i] = Nil.VALUE;
        }
    }

    @Override
    public @Nullable Builtin method(String name) {
        return ArrayMethods.named(name);
    }
}
