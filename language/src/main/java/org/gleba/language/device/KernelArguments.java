package org.gleba.language.device;

import java.util.Objects;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Texture;
import org.gleba.interop.ir.BufferType;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.kernel.Argument;
import org.gleba.language.kernel.KernelSignature;
import org.gleba.language.kernel.Outer;
import org.gleba.language.kernel.OuterReads;
import org.gleba.language.runtime.Closure;
import org.gleba.language.runtime.Outers;
import org.gleba.language.values.Bits;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Values;

/** Checks a launch's arguments against a kernel's signature, and says what to specialise the kernel on. */
final class KernelArguments {
    private KernelArguments() {}

    static GlebaError wrongCount(String kernel, int wanted, int count, Object signature) {
        return new GlebaError(
                ErrorKind.TYPE,
                "kernel " + kernel + " takes " + Errors.count(wanted, "argument") + ", not " + count,
                "it is " + signature);
    }

    static Argument classify(KernelSignature signature, int position, Object value) {
        KernelSignature.Slot slot = signature.parameters().get(position);
        DType declared = slot.dtype();
        if (value instanceof TextureValue || slot.texture()) {
            return texture(signature, position, value);
        } else if (value instanceof BufferValue holder) {
            Buffer buffer = holder.unchecked();
            if (buffer.isClosed()) {
                throw buffer.closedError(subject(signature, position));
            }
            boolean fits = declared == null
                    || (slot.rank() > 0 && slot.rank() == buffer.rank() && declared.equals(buffer.dtype()));
            if (!fits || slot.constant()) {
                throw mismatch(signature, position, value);
            }
            return new Argument.Buffer(buffer.type());
        } else if (slot.rank() > 0) {
            throw mismatch(signature, position, value);
        } else if (declared != null) {
            long[] leaves = new long[Bits.leafCount(declared)];
            encode(signature, position, declared, value, leaves, 0);
            return slot.constant()
                    ? new Argument.Fixed(Outers.of(Bits.decode(declared, leaves, 0)))
                    : new Argument.Value(declared);
        }
        DType own = HostWrites.typeOf(value);
        if (own != null && !slot.constant()) {
            return new Argument.Value(own);
        }
        Outer fixed = Outers.of(value);
        if (fixed instanceof Outer.Unsupported || (fixed instanceof Outer.Text && !slot.constant())) {
            throw mismatch(signature, position, value);
        }
        return new Argument.Fixed(value instanceof Closure ? Objects.requireNonNull(OuterReads.noting(fixed)) : fixed);
    }

    private static Argument texture(KernelSignature signature, int position, Object value) {
        KernelSignature.Slot slot = signature.parameters().get(position);
        if (!(value instanceof TextureValue holder) || slot.dtype() != null || slot.constant()) {
            throw mismatch(signature, position, value);
        }
        Texture texture = holder.target();
        if (texture.isClosed()) {
            throw texture.closedError(subject(signature, position));
        } else if (slot.rank() > 0 && slot.rank() != texture.type().axes()) {
            throw mismatch(signature, position, value);
        }
        return new Argument.Texture(texture.type());
    }

    /** Converts an argument that is passed by value, and names it if that fails. */
    static void encode(KernelSignature signature, int position, DType type, Object value, long[] leaves, int offset) {
        try {
            if (type instanceof Scalar scalar) {
                leaves[offset] = Bits.encode(scalar, value);
            } else {
                Bits.encode(type, value, leaves, offset);
            }
        } catch (GlebaError refusal) {
            if (refusal.kind() == ErrorKind.TYPE) {
                throw mismatch(signature, position, value);
            }
            throw new GlebaError(
                    refusal.kind(), subject(signature, position) + ": " + refusal.getMessage(), refusal.hint());
        }
    }

    private static GlebaError mismatch(KernelSignature signature, int position, Object value) {
        KernelSignature.Slot slot = signature.parameters().get(position);
        String wanted = slot.rank() != KernelSignature.Slot.UNTYPED
                ? slot.typeName()
                : slot.constant() ? "a number, a dtype or a function" : "a buffer, a number, a dtype or a function";
        String given = Values.describe(value);
        String hint = "it is " + signature;
        if (value instanceof BufferValue holder) {
            Buffer buffer = holder.unchecked();
            given = BufferType.describe(buffer.dtype(), buffer.rank());
            if (slot.texture()) {
                hint = "make one with texture(...)";
            } else if (slot.rank() == buffer.rank() && slot.rank() > 0) {
                hint = "convert it with .astype(" + slot.dtype() + ")";
            } else if (slot.rank() == 0 && buffer.size() == 1) {
                hint = ".item() reads its value";
            }
        } else if (value instanceof TextureValue holder) {
            given = holder.target().type().describe();
        } else if ((value instanceof ListValue || Foreign.length(value) >= 0) && slot.rank() > 0) {
            hint = "put it on the device with buffer(...)";
        }
        return new GlebaError(
                ErrorKind.TYPE, subject(signature, position) + " must be " + wanted + ", not " + given, hint);
    }

    static String subject(KernelSignature signature, int position) {
        return "the argument '" + signature.parameters().get(position).name() + "' of kernel " + signature.name();
    }
}
