package org.gleba.interop.cpu;

import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import org.gleba.interop.ir.FaultRecord;

/** The atomic accesses that generated code calls, with biased addresses. It builds the other operations from these. */
final class Atomics {
    private static final VarHandle INT = ValueLayout.JAVA_INT.varHandle();
    private static final VarHandle LONG = ValueLayout.JAVA_LONG.varHandle();

    private Atomics() {}

    static int loadInt(long address) {
        return (int) INT.getVolatile(AddressSpace.BIASED, address);
    }

    static long loadLong(long address) {
        return (long) LONG.getVolatile(AddressSpace.BIASED, address);
    }

    static int add(long address, int value) {
        return (int) INT.getAndAdd(AddressSpace.BIASED, address, value);
    }

    static long add(long address, long value) {
        return (long) LONG.getAndAdd(AddressSpace.BIASED, address, value);
    }

    static boolean replace(long address, int expected, int value) {
        return expected == value || INT.compareAndSet(AddressSpace.BIASED, address, expected, value);
    }

    static boolean replace(long address, long expected, long value) {
        return expected == value || LONG.compareAndSet(AddressSpace.BIASED, address, expected, value);
    }

    /** Fills in the {@link FaultRecord}, unless another thread has. */
    static void fault(long record, int site, int x, int y, int z, long launch, long index, long length) {
        if (loadInt(record + FaultRecord.SITE) != 0 || !replace(record + FaultRecord.SITE, 0, site + 1)) {
            return;
        }
        INT.set(AddressSpace.BIASED, record + FaultRecord.THREAD, x);
        INT.set(AddressSpace.BIASED, record + FaultRecord.THREAD + Integer.BYTES, y);
        INT.set(AddressSpace.BIASED, record + FaultRecord.THREAD + 2 * Integer.BYTES, z);
        LONG.set(AddressSpace.BIASED, record + FaultRecord.LAUNCH, launch);
        LONG.set(AddressSpace.BIASED, record + FaultRecord.INDEX, index);
        LONG.set(AddressSpace.BIASED, record + FaultRecord.LENGTH, length);
    }
}
