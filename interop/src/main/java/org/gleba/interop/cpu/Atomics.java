package org.gleba.interop.cpu;

import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import org.gleba.interop.ir.FaultRecord;

/** The atomic accesses that generated code calls. It builds the other operations from these. */
final class Atomics {
    private static final VarHandle INT = ValueLayout.JAVA_INT.varHandle();
    private static final VarHandle LONG = ValueLayout.JAVA_LONG.varHandle();

    private Atomics() {}

    static int loadInt(long address) {
        return (int) INT.getVolatile(AddressSpace.ALL, address);
    }

    static long loadLong(long address) {
        return (long) LONG.getVolatile(AddressSpace.ALL, address);
    }

    static int add(long address, int value) {
        return (int) INT.getAndAdd(AddressSpace.ALL, address, value);
    }

    static long add(long address, long value) {
        return (long) LONG.getAndAdd(AddressSpace.ALL, address, value);
    }

    static boolean replace(long address, int expected, int value) {
        return expected == value || INT.compareAndSet(AddressSpace.ALL, address, expected, value);
    }

    static boolean replace(long address, long expected, long value) {
        return expected == value || LONG.compareAndSet(AddressSpace.ALL, address, expected, value);
    }

    /** Fills in the {@link FaultRecord}, unless another thread has. */
    static void fault(long record, int site, int x, int y, int z, long launch, long index, long length) {
        if (loadInt(record + FaultRecord.SITE) != 0 || !replace(record + FaultRecord.SITE, 0, site + 1)) {
            return;
        }
        INT.set(AddressSpace.ALL, record + FaultRecord.THREAD, x);
        INT.set(AddressSpace.ALL, record + FaultRecord.THREAD + Integer.BYTES, y);
        INT.set(AddressSpace.ALL, record + FaultRecord.THREAD + 2 * Integer.BYTES, z);
        LONG.set(AddressSpace.ALL, record + FaultRecord.LAUNCH, launch);
        LONG.set(AddressSpace.ALL, record + FaultRecord.INDEX, index);
        LONG.set(AddressSpace.ALL, record + FaultRecord.LENGTH, length);
    }
}
