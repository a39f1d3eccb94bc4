package org.gleba.repl.session;

import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Heap that is given up when code has filled the rest, so that there is room to report it and to drop the values. */
final class HeapReserve {
    private static final int BYTES = 8 << 20;

    private byte @Nullable [] held;

    void take() {
        Runtime heap = Runtime.getRuntime();
        if (held == null && heap.totalMemory() - heap.freeMemory() < heap.maxMemory() / 2) {
            held = new byte[BYTES];
        }
    }

    Value guard(Evaluator evaluator, Input input) {
        try {
            return evaluator.evaluate(input);
        } catch (RuntimeException | Error failure) {
            Runtime heap = Runtime.getRuntime();
            if (heap.totalMemory() - heap.freeMemory() >= heap.maxMemory() / 2) {
                held = null;
            }
            throw failure;
        }
    }
}
