package org.gleba.interop.cpu;

import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.ir.FaultRecord;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Scalar;

/** A context of the cpu device for one test, with ways to move values in and out. */
final class Rig implements AutoCloseable {
    final DriverDevice device = new CpuBackend().devices().getFirst();
    final DriverContext context = device.open(false);
    private final List<Long> allocations = new ArrayList<>();
    final long faultRecord = zeros(FaultRecord.SIZE);

    static Geometry line(int threads, int block) {
        return new Geometry(threads, 1, 1, block, 1, 1);
    }

    long zeros(long bytes) {
        long memory = uninitialised(bytes);
        context.fill(0, memory, 0, bytes, 0, 1);
        return memory;
    }

    long uninitialised(long bytes) {
        allocations.add(context.allocate(bytes, MemoryKind.DEVICE));
        return allocations.getLast();
    }

    long buffer(Scalar type, long... bits) {
        long memory = zeros((long) bits.length * type.size());
        for (int i = 0; i < bits.length * type.size(); i++) {
            byte part = (byte) (bits[i / type.size()] >> (i % type.size() * Byte.SIZE));
            AddressSpace.ALL.set(ValueLayout.JAVA_BYTE, memory + i, part);
        }
        return memory;
    }

    long[] read(long memory, Scalar type, int count) {
        long[] bits = new long[count];
        for (int i = 0; i < count * type.size(); i++) {
            long part = Byte.toUnsignedLong(AddressSpace.ALL.get(ValueLayout.JAVA_BYTE, memory + i));
            bits[i / type.size()] |= part << (i % type.size() * Byte.SIZE);
        }
        return Arrays.stream(bits).map(type::wrap).toArray();
    }

    /** {@code arguments} has one word for each parameter, but none for the two that checks add. */
    void run(Kernel kernel, Geometry geometry, long... arguments) {
        long[] words = new long[kernel.wordCount()];
        int word = 0;
        int next = 0;
        for (Parameter parameter : kernel.parameters()) {
            words[word] = switch (parameter) {
                case Parameter.LaunchNumber _ -> 77;
                case Parameter.Pointer pointer when pointer.buffer() == Parameter.Pointer.FAULT_RECORD -> faultRecord;
                default -> arguments[next++];
            };
            word += parameter instanceof Parameter.Pointer ? 2 : 1;
        }
        DriverKernel loaded = context.load(kernel, null);
        loaded.launch(0, geometry, words);
        loaded.close();
    }

    @Override
    public void close() {
        allocations.forEach(memory -> context.free(memory, MemoryKind.DEVICE));
        context.close();
    }
}
