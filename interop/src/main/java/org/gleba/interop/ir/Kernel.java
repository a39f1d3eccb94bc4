package org.gleba.interop.ir;

import java.util.List;

/**
 * The code of one kernel, which is all that a back end sees. Equal kernels compile to the same thing.
 *
 * <p>A {@link #cooperative()} kernel runs in whole blocks. Any other runs exactly the threads that were asked for, in
 * any order, and has no shared arrays.
 *
 * @param name any text
 * @param arrays the shared and private arrays
 */
public record Kernel(String name, List<Parameter> parameters, List<Memory> arrays, List<Stmt> body) {
    /** Whether it has a barrier, shuffle or ballot. */
    public boolean cooperative() {
        return Trees.any(body, statement -> statement instanceof Stmt.Meeting);
    }

    public boolean mayFault() {
        return Trees.any(body, statement -> statement instanceof Stmt.Fault);
    }

    public boolean writes(Memory memory) {
        return Trees.any(
                body,
                statement -> (statement instanceof Stmt.Store store
                                && store.address().memory().id() == memory.id())
                        || (statement instanceof Stmt.Atomic atomic
                                && atomic.address().memory().id() == memory.id()));
    }

    public long bytesIn(Memory.Space space) {
        long bytes = 0;
        for (Memory array : arrays) {
            bytes += array.space() == space ? array.bytes() : 0;
        }
        return bytes;
    }

    public int wordCount() {
        int words = 0;
        for (Parameter parameter : parameters) {
            words += parameter instanceof Parameter.Pointer ? 2 : 1;
        }
        return words;
    }

    public Kernel withBody(List<Stmt> newBody) {
        return new Kernel(name, parameters, arrays, newBody);
    }
}
