package org.gleba.language.device;

import com.oracle.truffle.api.Assumption;
import java.util.Arrays;
import java.util.List;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.LaunchSize;
import org.gleba.interop.gpu.LoadedKernel;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.gpu.Texture;
import org.gleba.interop.gpu.TextureLaunch;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.build.TextureArray;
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
    private final int textureCount;
    private final @Nullable TextureLaunch withTextures;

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
        int[] textureNumbers = new int[fixed.length];
        int textures = 0;
        for (int i = 0; i < fixed.length; i++) {
            if (this.arguments[i] instanceof Argument.Value value) {
                leaves += Bits.leafCount(value.type());
            } else if (this.arguments[i] instanceof Argument.Buffer) {
                buffers++;
            } else if (this.arguments[i] instanceof Argument.Texture) {
                textureNumbers[textures++] = buffers;
                buffers += TextureArray.BUFFERS;
            } else {
                fixed[i] = values[i] instanceof Closure ? null : values[i];
            }
        }
        bufferCount = buffers;
        leafCount = leaves;
        textureCount = textures;
        withTextures = textures == 0 ? null : new TextureLaunch(kernel, Arrays.copyOf(textureNumbers, textures));
    }

    LoadedKernel kernel() {
        return kernel;
    }

    /** Whether it may still be needed: its context is open, and nothing that it compiled in has been redefined. */
    List<Argument> arguments() {
        return List.of(arguments);
    }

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
        } else if (arguments[position] instanceof Argument.Texture wanted) {
            return value instanceof TextureValue holder
                    && holder.target().type().equals(wanted.type())
                    && !holder.target().isClosed();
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
            } else if (arguments[i] instanceof Argument.Texture) {
                buffer += TextureArray.BUFFERS;
            }
        }
        if (withTextures == null) {
            kernel.launch(buffers, leaves, size, stream);
        } else {
            withTextures.launch(textures(values), buffers, leaves, size, stream);
        }
    }

    private Texture[] textures(Object[] values) {
        Texture[] textures = new Texture[textureCount];
        int next = 0;
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] instanceof Argument.Texture) {
                textures[next++] = ((TextureValue) values[i]).target();
            }
        }
        return textures;
    }
}
