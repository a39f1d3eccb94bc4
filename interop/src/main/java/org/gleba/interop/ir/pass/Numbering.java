package org.gleba.interop.ir.pass;

import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;

/** The first numbers that a kernel leaves free, and the site of one of its barriers or shuffles. */
final class Numbering {
    int variables;
    int memories;
    int labels;
    int meetingSite;

    Numbering(Kernel kernel) {
        for (Parameter parameter : kernel.parameters()) {
            switch (parameter) {
                case Parameter.Pointer pointer -> note(pointer.memory());
                case Parameter.Word word -> note(word.variable());
            }
        }
        kernel.arrays().forEach(this::note);
        Trees.forEach(kernel.body(), statement -> {
            Trees.outputs(statement).forEach(this::note);
            switch (statement) {
                case Stmt.Block block -> labels = Math.max(labels, block.label() + 1);
                case Stmt.Meeting meeting -> meetingSite = meeting.site();
                default -> {}
            }
        });
    }

    private void note(Var variable) {
        variables = Math.max(variables, variable.id() + 1);
    }

    private void note(Memory memory) {
        memories = Math.max(memories, memory.id() + 1);
    }
}
