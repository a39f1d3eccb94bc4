package org.gleba.interop.cpu;

import java.lang.classfile.TypeKind;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Expr.Var;

/** Where in a {@link Frame}'s arrays the variables are kept that live from one phase to another. */
final class SavedVariables {
    /** With a full block's worth of each, the arrays then take 128 MiB at most. */
    private static final int COOPERATIVE_LIMIT = 16_000;
    /** Rows exactly 4 KiB apart would compete for the same lines of the cache. */
    private static final int ROW = CpuDevice.MAX_BLOCK + 16;

    private final Map<Integer, Integer> starts = new HashMap<>();
    private final int[] lengths = new int[TypeKind.values().length];

    SavedVariables(Phases phases, Set<Integer> parameters, boolean cooperative) {
        for (Phase phase : phases.list()) {
            for (Var variable : phase.variables()) {
                if (phase.inherits(variable) && !parameters.contains(variable.id()) && !contains(variable)) {
                    int kind = Bytecode.kind(variable.type()).ordinal();
                    starts.put(variable.id(), lengths[kind]);
                    lengths[kind] += cooperative ? ROW : 1;
                }
            }
        }
        if (cooperative && starts.size() > COOPERATIVE_LIMIT) {
            throw new GlebaError(
                    ErrorKind.COMPILE,
                    "a kernel with barriers can keep at most " + COOPERATIVE_LIMIT + " variables on the cpu device",
                    "split it into smaller kernels");
        }
    }

    boolean contains(Var variable) {
        return starts.containsKey(variable.id());
    }

    /** The index of the first thread's value, in the array of the variable's kind. */
    int start(Var variable) {
        return Objects.requireNonNull(starts.get(variable.id()));
    }

    int length(TypeKind kind) {
        return lengths[kind.ordinal()];
    }
}
