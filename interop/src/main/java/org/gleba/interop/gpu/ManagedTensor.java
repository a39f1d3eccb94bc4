package org.gleba.interop.gpu;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.VarHandle;
import org.gleba.interop.cpu.CLibrary;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.VectorType;
import org.gleba.interop.loader.Host;

/**
 * DLPack's {@code DLManagedTensor} or {@code DLManagedTensorVersioned}, over a buffer.
 *
 * <p>A deleter may be called on any thread, in a forked child, and after Java and Python have both shut down, so it can
 * be code of neither. It is the C library's {@code time}, which takes one pointer and stores the time there: a tensor
 * whose first word has changed has been deleted.
 */
public final class ManagedTensor {
    public static final int CPU = 1;
    public static final int CUDA = 2;
    public static final int CUDA_HOST = 3;
    public static final int CUDA_MANAGED = 13;

    private static final int MAJOR_VERSION = 1;
    private static final long READ_ONLY = 1;
    private static final long COPIED = 2;

    // Offsets in the versioned struct, in the older one, which starts with its DLTensor, and in that.
    private static final int VERSIONED_DELETER = 16;
    private static final int VERSIONED_FLAGS = 24;
    private static final int VERSIONED_TENSOR = 32;
    private static final int LEGACY_DELETER = 56;
    private static final int DEVICE_TYPE = 8;
    private static final int DEVICE_ID = 12;
    private static final int RANK = 16;
    private static final int TYPE_CODE = 20;
    private static final int TYPE_BITS = 21;
    private static final int TYPE_LANES = 22;
    private static final int SHAPE = 24;
    private static final int STRIDES = 32;
    /** Where the shape and the strides are kept, after either struct. */
    private static final int AXES = 80;

    // DLDataTypeCode.
    private static final byte INT = 0;
    private static final byte UINT = 1;
    private static final byte FLOAT = 2;
    private static final byte BFLOAT = 4;
    private static final byte BOOL = 6;

    private static final long DELETER = findDeleter();

    private final MemorySegment struct;
    private final long firstWord;

    /**
     * What the consumer asked for.
     *
     * @param copied whether the buffer is a copy that was made for it
     */
    public record Form(boolean versioned, int deviceType, int deviceId, boolean copied) {}

    ManagedTensor(Buffer buffer, Form form) {
        VectorType vector = buffer.dtype() instanceof VectorType lanes ? lanes : null;
        Scalar scalar = vector != null ? vector.element() : (Scalar) buffer.dtype();
        int rank = buffer.rank() + (vector == null ? 0 : 1);
        long data = buffer.size() == 0 ? 0 : addressFor(buffer, form);
        long bytes = AXES + 2L * rank * Long.BYTES;
        long address = CLibrary.allocate(bytes);
        if (address == 0) {
            throw new GlebaError(ErrorKind.MEMORY, "out of memory: the host has no room to describe a buffer");
        }
        struct = MemorySegment.ofAddress(address).reinterpret(bytes);
        MemorySegment shape = struct.asSlice(AXES);
        MemorySegment strides = shape.asSlice((long) rank * Long.BYTES);
        for (int axis = 0; axis < buffer.rank(); axis++) {
            shape.setAtIndex(JAVA_LONG, axis, buffer.shape[axis]);
            strides.setAtIndex(
                    JAVA_LONG, axis, buffer.strides[axis] * (buffer.dtype().size() / scalar.size()));
        }
        if (vector != null) {
            shape.setAtIndex(JAVA_LONG, rank - 1, vector.lanes());
            strides.setAtIndex(JAVA_LONG, rank - 1, 1);
        }
        MemorySegment tensor = struct.asSlice(form.versioned() ? VERSIONED_TENSOR : 0);
        tensor.set(JAVA_LONG, 0, data);
        tensor.set(JAVA_INT, DEVICE_TYPE, form.deviceType());
        tensor.set(JAVA_INT, DEVICE_ID, form.deviceId());
        tensor.set(JAVA_INT, RANK, rank);
        tensor.set(JAVA_BYTE, TYPE_CODE, codeOf(scalar));
        tensor.set(JAVA_BYTE, TYPE_BITS, (byte) scalar.width());
        tensor.set(JAVA_SHORT, TYPE_LANES, (short) 1);
        tensor.set(JAVA_LONG, SHAPE, shape.address());
        tensor.set(JAVA_LONG, STRIDES, strides.address());
        struct.set(JAVA_LONG, form.versioned() ? VERSIONED_DELETER : LEGACY_DELETER, DELETER);
        if (form.versioned()) {
            struct.set(JAVA_INT, 0, MAJOR_VERSION);
            long flags = (buffer.allocation.readOnly ? READ_ONLY : 0) | (form.copied() ? COPIED : 0);
            struct.set(JAVA_LONG, VERSIONED_FLAGS, flags);
        }
        firstWord = struct.get(JAVA_LONG, 0);
    }

    /** DLPack's device type for a buffer. It is a {@code type} error if no other library can reach it. */
    public static int deviceTypeOf(Buffer buffer) {
        Exchange.requireReachable(buffer.context());
        if (buffer.context().driver.isHostMemory()) {
            return CPU;
        }
        return switch (buffer.memoryKind()) {
            case DEVICE -> CUDA;
            case PINNED, MAPPED -> CUDA_HOST;
            case MANAGED -> CUDA_MANAGED;
        };
    }

    static void requireExpressible(Buffer buffer, Form form) {
        if (buffer.dtype() instanceof StructType) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "other libraries have no type for " + buffer.dtype() + " elements",
                    ".view(u8) gives their bytes");
        } else if (buffer.allocation.readOnly && !form.versioned()) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "the buffer is read-only, which DLPack cannot say before version 1",
                    "share a .copy() of it");
        }
    }

    private static long addressFor(Buffer buffer, Form form) {
        long address = buffer.address();
        if (!buffer.memoryKind().isPageLocked() || form.deviceType() == CUDA) {
            return address;
        }
        Object onHost = buffer.context().driver.memory().attributes(address, 0).get("host_address");
        return onHost instanceof Long host ? host : address;
    }

    private static byte codeOf(Scalar scalar) {
        return switch (scalar) {
            case BOOL -> BOOL;
            case I8, I16, I32, I64 -> INT;
            case U8, U16, U32, U64 -> UINT;
            case F16, F32, F64 -> FLOAT;
            case BF16 -> BFLOAT;
        };
    }

    private static long findDeleter() {
        SymbolLookup library = Linker.nativeLinker().defaultLookup();
        return library.findOrThrow(Host.current().family() == Host.Family.WINDOWS ? "_time64" : "time")
                .address();
    }

    long address() {
        return struct.address();
    }

    boolean isDeleted() {
        VarHandle.acquireFence();
        return struct.get(JAVA_LONG, 0) != firstWord;
    }

    void free() {
        CLibrary.free(struct.address());
    }
}
