package org.gleba.language.device;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Notes whose Gleba kernels a graph launches. Their modules are the language's, so only it can tell when one closes. */
final class RecordedModules {
    private final Map<Thread, Set<KernelModuleValue>> byThread = new ConcurrentHashMap<>();
    private volatile boolean everRecorded;

    void note(KernelModuleValue module) {
        if (everRecorded) {
            add(module);
        }
    }

    @TruffleBoundary
    private void add(KernelModuleValue module) {
        Set<KernelModuleValue> modules = byThread.get(Thread.currentThread());
        if (modules != null) {
            modules.add(module);
        }
    }

    /** Adds to {@code modules} those that this thread notes meanwhile. */
    <T> T collect(Set<KernelModuleValue> modules, Supplier<T> recording) {
        Thread thread = Thread.currentThread();
        everRecorded = true;
        Set<KernelModuleValue> outer = byThread.put(thread, modules);
        try {
            return recording.get();
        } finally {
            byThread.compute(thread, (_, _) -> outer);
        }
    }
}
