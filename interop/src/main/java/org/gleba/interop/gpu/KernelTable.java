package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.ir.Program;

/** The kernels that a context has loaded. When it is full, the half that ran longest ago is unloaded. */
final class KernelTable {
    static final int CAPACITY = 1024;

    private final DeviceContext context;
    private final Map<Program, LoadedKernel> byProgram = new HashMap<>();
    private final List<LoadedKernel> byId = new ArrayList<>();

    KernelTable(DeviceContext context) {
        this.context = context;
    }

    LoadedKernel find(Program program) {
        LoadedKernel known = byProgram.get(program);
        return known != null ? known : admit(new LoadedKernel(context, program));
    }

    /** Gives a new kernel an id; or one that was unloaded, and is about to run again. */
    LoadedKernel admit(LoadedKernel kernel) {
        if (byId.size() == CAPACITY) {
            keepLatest(CAPACITY / 2);
        }
        kernel.id = byId.size();
        byId.add(kernel);
        byProgram.put(kernel.program(), kernel);
        return kernel;
    }

    Program program(int id) {
        return byId.get(id).program();
    }

    void unloadAll() {
        keepLatest(0);
    }

    private void keepLatest(int count) {
        // Fault records name kernels by id, and the ids are about to change.
        context.faults.collect();
        context.timeline.finish();
        byId.sort(Comparator.comparingLong(kernel -> -kernel.lastLaunch));
        while (byId.size() > count) {
            LoadedKernel old = byId.removeLast();
            byProgram.remove(old.program(), old);
            old.unload();
        }
        for (int id = 0; id < byId.size(); id++) {
            byId.get(id).id = id;
        }
    }
}
