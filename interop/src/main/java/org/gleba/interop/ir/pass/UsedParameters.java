package org.gleba.interop.ir.pass;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;
import org.jspecify.annotations.Nullable;

/**
 * A kernel without the parameters that it never reads, as each one adds to the driver's cost of a launch.
 *
 * @param words for each of this kernel's words, its place among the original's
 */
public record UsedParameters(Kernel kernel, List<Integer> words) {
    public static UsedParameters of(Kernel kernel) {
        BitSet variables = new BitSet();
        BitSet memories = new BitSet();
        Trees.forEach(kernel.body(), statement -> {
            Memory memory = memoryOf(statement);
            if (memory != null) {
                memories.set(memory.id());
            }
            for (Expr input : Trees.inputs(statement)) {
                Trees.forEach(input, part -> {
                    if (part instanceof Expr.Var variable) {
                        variables.set(variable.id());
                    }
                });
            }
        });
        List<Parameter> kept = new ArrayList<>();
        List<Integer> words = new ArrayList<>();
        int word = 0;
        for (Parameter parameter : kernel.parameters()) {
            if (parameter instanceof Parameter.Word scalar) {
                if (variables.get(scalar.variable().id())) {
                    kept.add(parameter);
                    words.add(word);
                }
                word++;
            } else {
                if (memories.get(((Parameter.Pointer) parameter).memory().id())) {
                    kept.add(parameter);
                    words.addAll(List.of(word, word + 1));
                }
                word += 2;
            }
        }
        return new UsedParameters(new Kernel(kernel.name(), kept, kernel.arrays(), kernel.body()), words);
    }

    private static @Nullable Memory memoryOf(Stmt statement) {
        if (statement instanceof Stmt.Load load) {
            return load.address().memory();
        } else if (statement instanceof Stmt.Store store) {
            return store.address().memory();
        } else if (statement instanceof Stmt.Atomic atomic) {
            return atomic.address().memory();
        }
        return statement instanceof Stmt.Fault fault ? fault.record() : null;
    }
}
