package org.gleba.language.device;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.foreign.ForeignParameter;
import org.gleba.interop.foreign.ForeignType;
import org.gleba.interop.foreign.ShaderParameter;
import org.gleba.interop.foreign.ShaderType;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.ForeignArguments;
import org.gleba.interop.gpu.ForeignKernel;
import org.gleba.interop.ir.BufferType;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.values.Bits;
import org.gleba.language.values.Composite;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** Checks a launch's arguments against the parameters of a module's kernel, and lays them out for the driver. */
final class ForeignSignature {
    private final String name;
    private final ForeignKernel kernel;
    private final Slot[] slots;

    /**
     * A parameter, with what is worked out once for it.
     *
     * @param at where its bytes start among the arguments'
     * @param asBytes whether the driver knows less of it than {@code type} does
     * @param usual the dtype that nearly every argument has, which needs no further look
     */
    private record Slot(
            @Nullable String name,
            ForeignType type,
            int at,
            boolean asBytes,
            @Nullable DType usual,
            @Nullable StorageLayouts storage) {}

    /** {@code parameters} are the kernel's own, or refine them. */
    ForeignSignature(String name, ForeignKernel kernel, List<ForeignParameter> parameters) {
        this.name = name;
        this.kernel = kernel;
        slots = new Slot[parameters.size()];
        int at = 0;
        for (int i = 0; i < slots.length; i++) {
            ForeignType type = parameters.get(i).type();
            ForeignType own = kernel.parameters().get(i).type();
            CLayout layout = type instanceof ForeignType.Value value
                    ? value.layout()
                    : type instanceof ForeignType.Pointer pointer ? pointer.element() : null;
            slots[i] = new Slot(
                    parameters.get(i).name(),
                    type,
                    at,
                    own instanceof ForeignType.Bytes,
                    layout == null ? null : layout.dtype(),
                    type instanceof ShaderParameter block && block.takesBuffer() ? new StorageLayouts(block) : null);
            at += own.words() * Long.BYTES;
        }
    }

    ForeignKernel kernel() {
        return kernel;
    }

    List<Launch.Parameter> launchParameters() {
        List<Launch.Parameter> parameters = new ArrayList<>();
        for (Slot slot : slots) {
            parameters.add(new Launch.Parameter(slot.name(), slot.type().toString()));
        }
        return parameters;
    }

    ForeignArguments pack(Object[] values, int count) {
        if (count != slots.length) {
            throw KernelArguments.wrongCount(name, slots.length, count, this);
        }
        ForeignArguments packed = new ForeignArguments(kernel);
        for (int i = 0; i < count; i++) {
            Slot slot = slots[i];
            if (slot.type() instanceof ForeignType.Pointer pointer) {
                packPointer(i, pointer, values[i], packed);
            } else if (!packOther(i, slot, values[i], packed)) {
                throw mismatch(i, values[i], null);
            }
        }
        return packed;
    }

    private void packPointer(int position, ForeignType.Pointer pointer, Object value, ForeignArguments packed) {
        if (value == Nil.VALUE) {
            return;
        }
        Slot slot = slots[position];
        Buffer buffer = contiguous(position, value);
        CLayout element = pointer.element();
        if (element != null && buffer.dtype() != slot.usual() && !ForeignLayouts.holds(buffer, element)) {
            throw mismatch(position, value, ForeignLayouts.advice(buffer.dtype(), element));
        }
        if (slot.asBytes()) {
            packed.putAddress(position, slot.at(), buffer, !pointer.readOnly());
        } else {
            packed.putPointer(position, slot.at(), buffer, !pointer.readOnly());
        }
    }

    private Buffer contiguous(int position, Object value) {
        if (!(value instanceof BufferValue holder)) {
            throw mismatch(
                    position,
                    value,
                    value instanceof ListValue || Foreign.length(value) >= 0
                            ? "put it on the device with buffer(...)"
                            : null);
        }
        Buffer buffer = holder.unchecked();
        if (buffer.isClosed()) {
            throw buffer.closedError(subject(position));
        }
        if (!buffer.isContiguous()) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    subject(position) + " must be contiguous, not a strided view",
                    "a pointer has no strides: pass a .copy() and assign it back, or a pitched buffer's .padded");
        }
        return buffer;
    }

    /** False if it is the wrong kind of value. */
    private boolean packOther(int position, Slot slot, Object value, ForeignArguments packed) {
        if (slot.type() instanceof ForeignType.Value(CLayout layout)) {
            if (slot.usual() instanceof Scalar scalar) {
                packed.put(slot.at(), scalar.size(), encode(position, scalar, value));
                return true;
            }
            return packLeaves(
                    position, layout.leaves(), ForeignLayouts.flatten(value, layout), value, layout.size(), packed);
        }
        return switch (slot.type()) {
            case ForeignType.Local(CLayout element) -> {
                boolean fits = value instanceof LocalValue local
                        && (element == null || ForeignLayouts.matches(local.dtype, element));
                packed.put(slot.at(), Long.BYTES, value instanceof LocalValue local ? local.bytes() : 0);
                yield fits;
            }
            case ForeignType.Image _, ForeignType.Sampler _ ->
                TextureArguments.pack(slot.type(), value, position, slot.at(), packed, () -> subject(position));
            case ShaderParameter parameter -> packShaders(position, parameter, value, packed);
            case ForeignType.Bytes(int size) -> packBytes(position, size, value, packed);
            case ForeignType.Unsupported unsupported ->
                throw Errors.type(
                        subject(position) + " is " + unsupported + ", which no value of Gleba's can stand for");
            default -> false;
        };
    }

    private boolean packShaders(int position, ShaderParameter parameter, Object value, ForeignArguments packed) {
        Slot slot = slots[position];
        StorageLayouts storage = slot.storage();
        if (storage != null && value == Nil.VALUE) {
            storage.checkSize(0, () -> subject(position));
        } else if (storage != null) {
            Buffer buffer = contiguous(position, value);
            storage.check(buffer, () -> subject(position));
            packed.putPointer(position, slot.at(), buffer, !parameter.readOnly());
        } else if (parameter.type() instanceof ShaderType.Opaque opaque) {
            String objection = value instanceof TextureValue holder
                    ? opaque.objection(holder.target().type())
                    : "make a texture with texture(b)";
            if (objection != null) {
                throw mismatch(position, value, objection);
            }
            ForeignType image = new ForeignType.Image(opaque.axes(), true, !parameter.readOnly());
            return TextureArguments.pack(image, value, position, slot.at(), packed, () -> subject(position));
        } else {
            MemorySegment initial = value == Nil.VALUE ? parameter.initial() : null;
            packed.put(
                    slot.at(),
                    initial != null ? initial : UniformValues.encode(parameter.type(), value, subject(position)));
        }
        return true;
    }

    /** Where the compiler cannot tell a struct's fields, any vector or struct of its size is passed as it is. */
    private boolean packLeaves(
            int position,
            List<DType.Leaf> leaves,
            @Nullable List<Object> parts,
            Object value,
            int size,
            ForeignArguments packed) {
        int at = slots[position].at();
        if (leaves.isEmpty() && value instanceof Composite whole && whole.type().size() == size) {
            long[] bits = Bits.leaves(whole.type(), whole);
            List<DType.Leaf> own = whole.type().leaves();
            for (int i = 0; i < bits.length; i++) {
                packed.put(at + own.get(i).offset(), own.get(i).type().size(), bits[i]);
            }
            return true;
        }
        if (parts == null) {
            return false;
        }
        for (int i = 0; i < parts.size(); i++) {
            DType.Leaf leaf = leaves.get(i);
            Object part = parts.get(i);
            if (leaf.type() == Scalar.U64 && part instanceof BufferValue) {
                packed.putAddress(position, at + leaf.offset(), contiguous(position, part), true);
            } else if (leaf.type() == Scalar.U64 && part instanceof TextureValue) {
                TextureArguments.pack(
                        TextureArguments.FIELD, part, position, at + leaf.offset(), packed, () -> subject(position));
            } else if (leaf.type() != Scalar.U64 || part != Nil.VALUE) {
                packed.put(at + leaf.offset(), leaf.type().size(), encode(position, leaf.type(), part));
            }
        }
        return true;
    }

    /** An int goes as an integer of that size, and a float as a float. */
    private boolean packBytes(int position, int size, Object value, ForeignArguments packed) {
        if (size == Long.BYTES && (value == Nil.VALUE || value instanceof BufferValue)) {
            packPointer(position, new ForeignType.Pointer(null, false, false), value, packed);
            return true;
        }
        Scalar scalar = ForeignLayouts.scalarOf(value, size);
        if (scalar == null) {
            return packLeaves(position, List.of(), null, value, size, packed);
        }
        packed.put(slots[position].at(), size, encode(position, scalar, value));
        return true;
    }

    private long encode(int position, Scalar type, Object value) {
        try {
            return Bits.encode(type, value);
        } catch (GlebaError refusal) {
            throw refusal.kind() == ErrorKind.TYPE
                    ? mismatch(position, value, null)
                    : new GlebaError(refusal.kind(), subject(position) + ": " + refusal.getMessage(), refusal.hint());
        }
    }

    private GlebaError mismatch(int position, Object value, @Nullable String advice) {
        ForeignType wanted = slots[position].type();
        String given = value instanceof LocalValue local ? local.repr() : Values.describe(value);
        String hint = advice != null ? advice : ForeignLayouts.advice(wanted);
        if (value instanceof BufferValue holder) {
            Buffer buffer = holder.unchecked();
            given = BufferType.describe(buffer.dtype(), buffer.rank());
            hint = wanted instanceof ForeignType.Value && buffer.size() == 1 ? ".item() reads its value" : hint;
        } else if (value instanceof TextureValue holder) {
            given = holder.target().type().describe();
        }
        return new GlebaError(
                ErrorKind.TYPE,
                subject(position) + " must be " + wanted + ", not " + given,
                hint != null ? hint : "it is " + this);
    }

    private String subject(int position) {
        return kernel.subject(position, slots[position].name());
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", name + "(", ")");
        for (Slot slot : slots) {
            text.add(new ForeignParameter(slot.name(), slot.type()).toString());
        }
        return text.toString();
    }
}
