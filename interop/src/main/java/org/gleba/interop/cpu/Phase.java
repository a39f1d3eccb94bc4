package org.gleba.interop.cpu;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;
import org.jspecify.annotations.Nullable;

/** One of a kernel's {@link Phases}, and what it uses. */
final class Phase {
    private final List<Stmt> body;
    private final Map<Integer, Var> variables = new LinkedHashMap<>();
    private final Map<Integer, Memory> memories = new LinkedHashMap<>();
    private final BitSet positions = new BitSet();
    private final Map<Integer, Integer> numbers = new HashMap<>();
    private final BitSet written = new BitSet();
    private final BitSet inherited = new BitSet();
    /** For each label, the variables that every way of leaving it has assigned. */
    private final Map<Integer, @Nullable BitSet> assignedAtLeave = new HashMap<>();

    Phase(List<Stmt> body) {
        this.body = body;
        scan(body, new BitSet());
    }

    List<Stmt> body() {
        return body;
    }

    Collection<Var> variables() {
        return variables.values();
    }

    Collection<Memory> memories() {
        return memories.values();
    }

    boolean uses(Coordinate coordinate, int axis) {
        return positions.get(Frame.slot(coordinate, axis));
    }

    boolean writes(Var variable) {
        return written.get(number(variable));
    }

    /** Whether the phase may read the value that the variable had when it began. */
    boolean inherits(Var variable) {
        return inherited.get(number(variable));
    }

    /** Gives the variables that are certainly assigned at the end, or null if no thread gets there. */
    private @Nullable BitSet scan(List<Stmt> statements, @Nullable BitSet before) {
        BitSet assigned = before;
        for (Stmt statement : statements) {
            for (Expr input : Trees.inputs(statement)) {
                read(input, assigned);
            }
            for (Var output : Trees.outputs(statement)) {
                written.set(number(output));
                if (assigned != null) {
                    assigned.set(number(output));
                }
            }
            assigned = scanInside(statement, assigned);
        }
        return assigned;
    }

    private @Nullable BitSet scanInside(Stmt statement, @Nullable BitSet assigned) {
        switch (statement) {
            case Stmt.If branch -> {
                return common(scan(branch.then(), copy(assigned)), scan(branch.otherwise(), assigned));
            }
            case Stmt.Block block -> {
                return common(scan(block.body(), assigned), assignedAtLeave.remove(block.label()));
            }
            case Stmt.Leave leave -> {
                if (assigned != null) {
                    assignedAtLeave.put(leave.label(), common(assigned, assignedAtLeave.get(leave.label())));
                }
                return null;
            }
            case Stmt.Loop loop -> {
                scan(loop.body(), assigned);
                return null;
            }
            case Stmt.For loop -> scan(loop.body(), copy(assigned));
            case Stmt.Load load -> use(load.address().memory());
            case Stmt.Store store -> use(store.address().memory());
            case Stmt.Atomic atomic -> use(atomic.address().memory());
            case Stmt.Fault fault -> {
                use(fault.record());
                positions.set(Frame.slot(Coordinate.GLOBAL_ID, 0), Frame.slot(Coordinate.GLOBAL_ID, 3));
            }
            default -> {}
        }
        return assigned;
    }

    private void read(Expr expression, @Nullable BitSet assigned) {
        if (expression instanceof Var variable) {
            int number = number(variable);
            if (assigned != null && !assigned.get(number)) {
                inherited.set(number);
            }
        } else if (expression instanceof Expr.Position position) {
            positions.set(Frame.slot(position.coordinate(), position.axis()));
        }
        for (Expr operand : Trees.operands(expression)) {
            read(operand, assigned);
        }
    }

    private void use(Memory memory) {
        memories.put(memory.id(), memory);
    }

    private int number(Var variable) {
        if (variables.putIfAbsent(variable.id(), variable) == null) {
            numbers.put(variable.id(), numbers.size());
        }
        return Objects.requireNonNull(numbers.get(variable.id()));
    }

    private static @Nullable BitSet copy(@Nullable BitSet set) {
        return set == null ? null : (BitSet) set.clone();
    }

    private static @Nullable BitSet common(@Nullable BitSet first, @Nullable BitSet second) {
        if (first != null && second != null) {
            first.and(second);
        }
        return first == null ? second : first;
    }
}
