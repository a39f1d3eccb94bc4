package org.gleba.interop.cpu;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A kernel's body in pieces without barriers, each of which becomes one method. A thread goes from the end of a phase
 * to the next one, unless it leaves by one of the labels in {@code entries}.
 *
 * <p>A block always runs the earliest phase that any of its threads is due for, for just those threads. That makes the
 * end of every phase a barrier, and each thread still follows its own path if a race sends them different ways.
 *
 * @param entries the phase that each label leads to
 */
record Phases(List<Phase> list, Map<Integer, Integer> entries) {
    int after(int number) {
        return orDone(number + 1);
    }

    int entry(int label) {
        return orDone(Objects.requireNonNull(entries.get(label)));
    }

    private int orDone(int number) {
        return number < list.size() ? number : Code.DONE;
    }
}
