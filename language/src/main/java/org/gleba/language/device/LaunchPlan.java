package org.gleba.language.device;

import com.oracle.truffle.api.Assumption;
import java.util.List;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.LaunchSize;
import org.gleba.interop.gpu.LoadedKernel;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.kernel.Argument;
import org.gleba.language.kernel.KernelSignature;
import org.gleba.language.kernel.OuterReads;
import org.gleba.language.runtime.Closure;
import org.gleba.language.runtime.Outers;
import org.gleba.language.values.Bits;
import org.gleba.language.values.GlebaValue;
import org.jspecify.annotations.Nullable;

/** A kernel as it was compiled for one context and one combination of argument types and constants. */
final class LaunchPlan {
    private final KernelSignature signature;
    private final Argument[] arguments;
    /** The host values that are compiled in, but for functions: their arguments have noted what was read of them. */
    private final @Nullable Object[] fixed;

    private final LoadedKernel kernel;
    private final Assumption namesUnchanged;
    private final int bufferCount;
    private final int leafCount;

    LaunchPlan(
            KernelSignature signature,
            List<Argument> arguments,
            Object[] values,
            LoadedKernel kernel,
            Assumption namesUnchanged) {
        this.signature = signature;
        this.arguments = arguments.toArray(new Argument[0]);
        this.kernel = kernel;
        this.namesUnchanged = namesUnchanged;
        fixed = new Object[arguments.size()];
        int buffers = 0;
        int leaves = 0;
        for (int i = 0; i < fixed.length; i++) {
            if (this.arguments[i] instanceof Argument.Value value) {
                leaves += Bits.leafCount(value.type());
            } else if (this.arguments[i] instanceof Argument.Buffer) {
                buffers++;
            } else {
                fixed[i] = values[i] instanceof Closure ? null : values[i];
            }
        }
        bufferCount = buffers;
        leafCount = leaves;
    }

    LoadedKernel kernel() {
        return kernel;
    }

    /** Whether it may still be needed: its context is open, and nothing that it compiled in has been redefined. */
    boolean isCurrent() {
        return namesUnchanged.isValid() && !kernel.context().isClosed();
    }

    boolean accepts(DeviceContext context, Object[] values) {
        if (context != kernel.context() || !namesUnchanged.isValid()) {
            return false;
        }
        for (int i = 0; i < arguments.length; i++) {
            if (!accepts(i, values[i])) {
                return false;
            }
        }
        return true;
    }

    private boolean accepts(int position, Object value) {
        if (arguments[position] instanceof Argument.Buffer wanted) {
            return value instanceof BufferValue holder
                    && holder.unchecked().type().equals(wanted.type())
                    && !holder.unchecked().isClosed();
        } else if (arguments[position] instanceof Argument.Value wanted) {
            return signature.parameters().get(position).dtype() != null
                    || wanted.type().equals(HostWrites.typeOf(value));
        }
        Object known = fixed[position];
        if (known == null) {
            return value instanceof Closure
                    && OuterReads.covers(((Argument.Fixed) arguments[position]).value(), Outers.of(value));
        }
        return value instanceof GlebaValue own ? own.isEqualTo(known) : value.equals(known);
    }

    void launch(Object[] values, LaunchSize size, Stream stream) {
        Buffer[] buffers = new Buffer[bufferCount];
        long[] leaves = new long[leafCount];
        int buffer = 0;
        int leaf = 0;
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] instanceof Argument.Value value) {
                KernelArguments.encode(signature, i, value.type(), values[i], leaves, leaf);
                leaf += value.type() instanceof Scalar ? 1 : Bits.leafCount(value.type());
            } else if (arguments[i] instanceof Argument.Buffer) {
                buffers[buffer++] = ((BufferValue) values[i]).unchecked();
            }
        }
        kernel.launch(buffers, leaves, size, stream);
    }
}
