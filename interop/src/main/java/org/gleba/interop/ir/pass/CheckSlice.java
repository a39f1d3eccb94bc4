package org.gleba.interop.ir.pass;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;

/** The part of a kernel that decides which way its branches go: integer and bool variables, which it numbers. */
final class CheckSlice {
    private final Map<Integer, List<Expr>> sources = new HashMap<>();
    private final Deque<Expr> pending = new ArrayDeque<>();
    private final Map<Integer, Integer> numbers = new HashMap<>();
    private final BitSet sites = new BitSet();
    private final BitSet words = new BitSet();
    private final Map<Integer, Var> parameters = new HashMap<>();
    private boolean cooperative;

    CheckSlice(Kernel kernel) {
        collect(kernel.body());
        while (!sites.isEmpty() && !pending.isEmpty()) {
            follow(pending.pop());
        }
        int word = 0;
        for (Parameter parameter : kernel.parameters()) {
            if (parameter instanceof Parameter.Word scalar
                    && !(scalar instanceof Parameter.LaunchNumber)
                    && number(scalar.variable()) >= 0) {
                words.set(word);
                parameters.put(word, scalar.variable());
            }
            word += parameter instanceof Parameter.Pointer ? 2 : 1;
        }
    }

    BitSet sites() {
        return (BitSet) sites.clone();
    }

    BitSet words() {
        return (BitSet) words.clone();
    }

    /** The parameters in the slice, by their words. */
    Map<Integer, Var> parameters() {
        return parameters;
    }

    boolean cooperative() {
        return cooperative;
    }

    int size() {
        return numbers.size();
    }

    /** -1 for a variable outside the slice. */
    int number(Var variable) {
        return numbers.getOrDefault(variable.id(), -1);
    }

    private void collect(List<Stmt> body) {
        for (Stmt statement : body) {
            if (statement instanceof Stmt.Assign assign) {
                addSource(assign.target(), assign.value());
            } else if (statement instanceof Stmt.If branch) {
                pending.push(branch.condition());
            } else if (statement instanceof Stmt.For loop) {
                for (Expr bound : Trees.inputs(loop)) {
                    addSource(loop.counter(), bound);
                }
            } else if (statement instanceof Stmt.Fault fault) {
                sites.set(fault.site());
            } else if (statement instanceof Stmt.Meeting) {
                cooperative = true;
            }
            for (List<Stmt> inner : Trees.bodies(statement)) {
                collect(inner);
            }
        }
    }

    private void addSource(Var variable, Expr source) {
        List<Expr> known = sources.get(variable.id());
        if (known == null) {
            known = new ArrayList<>(2);
            sources.put(variable.id(), known);
        }
        known.add(source);
    }

    private void follow(Expr expression) {
        if (expression.type().isFloat()) {
            return;
        }
        List<Expr> next = Trees.operands(expression);
        if (expression instanceof Var variable && numbers.putIfAbsent(variable.id(), numbers.size()) == null) {
            next = sources.getOrDefault(variable.id(), List.of());
        }
        for (Expr source : next) {
            pending.push(source);
        }
    }
}
