package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Program;

/**
 * The kernels that a context has loaded. When it is full, the half that ran longest ago is unloaded. Those of graphs
 * stay, with their ids, and take up no room.
 */
final class KernelTable {
    static final int CAPACITY = 1024;
    /** Every id is below this. */
    static final int IDS = 1 << 20;

    private final DeviceContext context;
    private final Map<Program, LoadedKernel> byProgram = new HashMap<>();
    private final Map<Integer, LoadedKernel> byId = new HashMap<>();
    private final BitSet taken = new BitSet();
    private int recorded;

    KernelTable(DeviceContext context) {
        this.context = context;
    }

    LoadedKernel find(Program program) {
        LoadedKernel known = byProgram.get(program);
        return known != null ? known : admit(new LoadedKernel(context, program));
    }

    /** Gives a new kernel an id; or one that was unloaded, and is about to run again. */
    LoadedKernel admit(LoadedKernel kernel) {
        if (byId.size() - recorded >= CAPACITY) {
            keepLatest(CAPACITY / 2);
        }
        if (byId.size() == IDS) {
            throw new GlebaError(ErrorKind.MEMORY, "a context holds at most " + IDS + " kernels", "close some graphs");
        }
        kernel.id = taken.nextClearBit(0);
        taken.set(kernel.id);
        byId.put(kernel.id, kernel);
        byProgram.put(kernel.program(), kernel);
        return kernel;
    }

    void retain(LoadedKernel kernel) {
        if (kernel.recorded++ == 0) {
            recorded++;
        }
    }

    void release(LoadedKernel kernel) {
        if (--kernel.recorded == 0) {
            recorded--;
        }
    }

    Program program(int id) {
        return Objects.requireNonNull(byId.get(id)).program();
    }

    /** No graph is left. */
    void unloadAll() {
        keepLatest(0);
    }

    private void keepLatest(int count) {
        // Fault records name kernels by id, and ids are about to be given up.
        context.faults.collect();
        context.timeline.finish();
        List<LoadedKernel> spare = new ArrayList<>(byId.values());
        spare.removeIf(kernel -> kernel.recorded > 0);
        spare.sort(Comparator.comparingLong(kernel -> -kernel.lastLaunch));
        while (spare.size() > count) {
            LoadedKernel old = spare.removeLast();
            byId.remove(old.id);
            taken.clear(old.id);
            byProgram.remove(old.program(), old);
            old.unload();
        }
    }
}
