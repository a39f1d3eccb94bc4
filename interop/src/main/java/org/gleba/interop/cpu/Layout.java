package org.gleba.interop.cpu;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Parameter;

/** Where a kernel's code finds its parameters, arrays and saved variables in a {@link Frame}. */
final class Layout {
    private final Map<Integer, Integer> variableWords = new HashMap<>();
    /** By memory: a pointer's first word, or an array's offset among those of its space. */
    private final Map<Integer, Integer> places = new HashMap<>();

    private final boolean metered;
    private final boolean cooperative;
    private final boolean threadByThread;
    private final int sharedBytes;
    private final int privateBytes;
    private final SavedVariables saved;

    Layout(Kernel kernel, Phases phases, boolean metered) {
        this.metered = metered;
        cooperative = kernel.cooperative();
        threadByThread =
                !cooperative && (phases.list().size() > 1 || !phases.entries().isEmpty());
        int word = 0;
        for (Parameter parameter : kernel.parameters()) {
            switch (parameter) {
                case Parameter.Pointer pointer -> {
                    places.put(pointer.memory().id(), word);
                    word += 2;
                }
                case Parameter.Word scalar ->
                    variableWords.put(scalar.variable().id(), word++);
            }
        }
        sharedBytes = place(kernel, Memory.Space.SHARED);
        privateBytes = place(kernel, Memory.Space.PRIVATE);
        saved = new SavedVariables(phases, variableWords.keySet(), cooperative);
    }

    /** Whether loops count their rounds with {@link Frame#spend}. */
    boolean metered() {
        return metered;
    }

    boolean cooperative() {
        return cooperative;
    }

    /** Whether the kernel was split for its size alone, so that a thread runs all its phases before the next starts. */
    boolean threadByThread() {
        return threadByThread;
    }

    SavedVariables saved() {
        return saved;
    }

    /** The number of the variable's word, or -1 if it is no parameter. */
    int word(Var variable) {
        return variableWords.getOrDefault(variable.id(), -1);
    }

    /** The number of a global memory's first word, or the offset of the first thread's array in the scratch memory. */
    int place(Memory memory) {
        int place = Objects.requireNonNull(places.get(memory.id()));
        return memory.space() == Memory.Space.PRIVATE ? sharedBytes + place : place;
    }

    int privateBytes() {
        return privateBytes;
    }

    long scratchBytes(Geometry geometry) {
        return sharedBytes + (long) privateBytes * (cooperative ? geometry.threadsPerBlock() : 1);
    }

    private int place(Kernel kernel, Memory.Space space) {
        int bytes = 0;
        for (Memory array : kernel.arrays()) {
            if (array.space() == space) {
                places.put(array.id(), bytes);
                bytes = Math.toIntExact(bytes + Math.ceilDiv(array.bytes(), Long.BYTES) * Long.BYTES);
            }
        }
        return bytes;
    }
}
