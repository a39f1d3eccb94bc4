package org.gleba.interop.ir.pass;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;
import org.jspecify.annotations.Nullable;

/**
 * A graph of what decides what in a kernel: values on the values that they are made from, and both values and the
 * reaching of statements on the branches around them. It errs only towards too many edges.
 */
final class Dependences {
    /** A value at some point of the kernel, or the fact that some point is reached. */
    static final class Node {
        private final List<Node> dependents = new ArrayList<>(2);

        private void dependsOn(Node cause) {
            cause.dependents.add(this);
        }
    }

    /** Whatever is a thread's own: its ids, and what an atomic operation gives it. */
    final Node thread = new Node();

    /** Whatever comes from memory, or from a check that may fail. */
    final Node memory = new Node();

    /** For each meeting and loop, whether it is reached; for a loop, whether its next round is. */
    private final IdentityHashMap<Stmt, Node> reached = new IdentityHashMap<>();

    /** For each loop that can be left, whether it is, once it has been entered. */
    private final IdentityHashMap<Stmt, Node> exits = new IdentityHashMap<>();

    private final Map<Integer, Node> versions = new HashMap<>();
    private final Map<Integer, Node> privateArrays = new HashMap<>();

    Dependences(Kernel kernel) {
        list(kernel.body(), new Node());
    }

    Node reached(Stmt statement) {
        return Objects.requireNonNull(reached.get(statement));
    }

    @Nullable
    Node exit(Stmt loop) {
        return exits.get(loop);
    }

    static Set<Node> affectedBy(Node cause) {
        Set<Node> affected = new HashSet<>();
        Deque<Node> pending = new ArrayDeque<>(List.of(cause));
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            if (affected.add(node)) {
                pending.addAll(node.dependents);
            }
        }
        return affected;
    }

    /** Gives, for each label outside the list that it may leave, whether it does. */
    private Map<Integer, Node> list(List<Stmt> body, Node entered) {
        Map<Integer, Node> leaves = new HashMap<>();
        Map<Integer, Node> merges = new HashMap<>();
        Node control = entered;
        for (Stmt statement : body) {
            Map<Integer, Node> jumps = statement(statement, control, merges);
            if (!jumps.isEmpty()) {
                control = after(control);
                jumps.values().forEach(control::dependsOn);
                merge(jumps, leaves);
            }
        }
        // The list may be skipped or left early, so after it a variable may have any value that it had inside.
        merges.forEach((variable, merged) -> merged.dependsOn(Objects.requireNonNull(versions.put(variable, merged))));
        return leaves;
    }

    private Map<Integer, Node> statement(Stmt statement, Node control, Map<Integer, Node> merges) {
        if (statement instanceof Stmt.Leave(int label)) {
            return Map.of(label, control);
        } else if (statement instanceof Stmt.Block block) {
            Map<Integer, Node> leaves = list(block.body(), control);
            leaves.remove(block.label());
            return leaves;
        }
        Node result = after(control);
        for (Expr input : Trees.inputs(statement)) {
            read(input, result);
        }
        for (Var output : Trees.outputs(statement)) {
            Node merged = merges.computeIfAbsent(output.id(), _ -> new Node());
            Node earlier = versions.put(output.id(), result);
            if (earlier != null) {
                merged.dependsOn(earlier);
            }
        }
        return switch (statement) {
            case Stmt.If branch -> branch(branch, result);
            case Stmt.Loop loop -> loop(loop, loop.body(), result);
            case Stmt.For loop -> loop(loop, loop.body(), result);
            default -> {
                effects(statement, control, result);
                yield Map.of();
            }
        };
    }

    private void effects(Stmt statement, Node control, Node result) {
        switch (statement) {
            case Stmt.Load load -> {
                result.dependsOn(memory);
                if (load.address().memory().space() == Memory.Space.PRIVATE) {
                    result.dependsOn(contents(load.address().memory()));
                }
            }
            case Stmt.Sample _ -> result.dependsOn(memory);
            case Stmt.Store store -> contents(store.address().memory()).dependsOn(result);
            case Stmt.Atomic atomic -> {
                result.dependsOn(memory);
                if (atomic.op() != AtomicOp.LOAD) {
                    result.dependsOn(thread);
                }
            }
            case Stmt.Shuffle _ -> {
                result.dependsOn(memory);
                reached.put(statement, control);
            }
            case Stmt.Ballot _ -> {
                result.dependsOn(memory);
                result.dependsOn(thread);
                reached.put(statement, control);
            }
            case Stmt.Barrier _ -> reached.put(statement, control);
            default -> {}
        }
    }

    private Map<Integer, Node> branch(Stmt.If branch, Node taken) {
        if (!branch.otherwise().isEmpty() && branch.otherwise().getFirst() instanceof Stmt.Fault) {
            taken.dependsOn(memory);
        }
        Map<Integer, Node> leaves = list(branch.then(), taken);
        merge(list(branch.otherwise(), taken), leaves);
        return leaves;
    }

    private Map<Integer, Node> loop(Stmt loop, List<Stmt> body, Node entered) {
        Map<Integer, Node> carried = new HashMap<>();
        Trees.forEach(body, statement -> {
            for (Var output : Trees.outputs(statement)) {
                Node before = versions.get(output.id());
                if (before != null && !carried.containsKey(output.id())) {
                    carried.put(output.id(), after(before));
                }
            }
        });
        versions.putAll(carried);
        Node round = after(entered);
        reached.put(loop, round);
        Map<Integer, Node> leaves = list(body, round);
        carried.forEach((variable, atStart) -> atStart.dependsOn(Objects.requireNonNull(versions.get(variable))));
        if (!leaves.isEmpty()) {
            Node exit = new Node();
            leaves.values().forEach(exit::dependsOn);
            round.dependsOn(exit);
            exits.put(loop, exit);
        }
        return leaves;
    }

    private void read(Expr expression, Node reader) {
        if (expression instanceof Var variable) {
            Node version = versions.get(variable.id());
            if (version != null) {
                reader.dependsOn(version);
            }
        } else if (expression instanceof Expr.Position(Expr.Coordinate coordinate, int _)) {
            if (coordinate == Expr.Coordinate.GLOBAL_ID || coordinate == Expr.Coordinate.LOCAL_ID) {
                reader.dependsOn(thread);
            }
        }
        for (Expr operand : Trees.operands(expression)) {
            read(operand, reader);
        }
    }

    private Node contents(Memory array) {
        return privateArrays.computeIfAbsent(array.id(), _ -> new Node());
    }

    private static Node after(Node cause) {
        Node node = new Node();
        node.dependsOn(cause);
        return node;
    }

    private static void merge(Map<Integer, Node> from, Map<Integer, Node> into) {
        from.forEach((label, jump) -> into.merge(label, jump, (first, second) -> {
            Node either = after(first);
            either.dependsOn(second);
            return either;
        }));
    }
}
