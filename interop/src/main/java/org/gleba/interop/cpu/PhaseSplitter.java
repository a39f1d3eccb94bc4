package org.gleba.interop.cpu;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.build.Exprs;

/** Cuts a kernel's body into {@link Phases}: at its barriers, and wherever a method would grow too large. */
final class PhaseSplitter {
    private final CodeSize sizes;
    private final List<Phase> phases = new ArrayList<>();
    private final Map<Integer, Integer> entries = new HashMap<>();
    private List<Stmt> current = new ArrayList<>();
    private long currentSize;
    /** The kernel's own labels are not negative. */
    private int lastLabel;

    private PhaseSplitter(CodeSize sizes) {
        this.sizes = sizes;
    }

    static Phases split(List<Stmt> body, CodeSize sizes) {
        PhaseSplitter splitter = new PhaseSplitter(sizes);
        splitter.addAll(body);
        if (splitter.phases.isEmpty() || !splitter.current.isEmpty()) {
            splitter.phases.add(new Phase(splitter.current));
        }
        return new Phases(splitter.phases, splitter.entries);
    }

    private void addAll(List<Stmt> statements) {
        for (Stmt statement : statements) {
            if (sizes.of(statement) <= CodeSize.METHOD_LIMIT) {
                add(statement);
            } else {
                takeApart(statement);
            }
        }
    }

    private void takeApart(Stmt statement) {
        switch (statement) {
            case Stmt.Barrier _ -> cut();
            case Stmt.Block block -> {
                addAll(block.body());
                enter(block.label());
            }
            case Stmt.If branch -> takeApart(branch);
            case Stmt.For loop -> takeApart(loop);
            case Stmt.Loop loop -> repeat(loop.body());
            default -> add(statement);
        }
    }

    private void takeApart(Stmt.If branch) {
        int otherwise = --lastLabel;
        int end = --lastLabel;
        add(leaveUnless(branch.condition(), otherwise));
        addAll(branch.then());
        if (!branch.otherwise().isEmpty()) {
            add(new Stmt.Leave(end));
        }
        enter(otherwise);
        addAll(branch.otherwise());
        enter(end);
    }

    private void takeApart(Stmt.For loop) {
        int end = --lastLabel;
        Var counter = loop.counter();
        List<Stmt> round = new ArrayList<>();
        round.add(leaveUnless(Exprs.apply(Op.LT, counter, loop.to()), end));
        round.addAll(loop.body());
        round.add(leaveUnless(StatementWriter.canStep(counter, loop.step()), end));
        round.add(new Stmt.Assign(counter, Exprs.add(counter, loop.step())));
        add(new Stmt.Assign(counter, loop.from()));
        repeat(round);
        enter(end);
    }

    /** What comes before a round's first barrier is also put at the end of the round before, which saves a phase. */
    private void repeat(List<Stmt> round) {
        int lead = 0;
        long leadSize = 0;
        while (lead < round.size() && leadSize + sizes.of(round.get(lead)) <= CodeSize.METHOD_LIMIT / 2) {
            leadSize += sizes.of(round.get(lead++));
        }
        int head = --lastLabel;
        addAll(round.subList(0, lead));
        enter(head);
        addAll(round.subList(lead, round.size()));
        addAll(round.subList(0, lead));
        add(new Stmt.Leave(head));
    }

    private static Stmt leaveUnless(Expr condition, int label) {
        return new Stmt.If(condition, List.of(), List.of(new Stmt.Leave(label)));
    }

    private void add(Stmt statement) {
        long size = sizes.of(statement);
        if (currentSize + size > CodeSize.METHOD_LIMIT) {
            cut();
        }
        current.add(statement);
        currentSize += size;
    }

    private void enter(int label) {
        cut();
        entries.put(label, phases.size());
    }

    private void cut() {
        if (!current.isEmpty()) {
            phases.add(new Phase(current));
            current = new ArrayList<>();
            currentSize = 0;
        }
    }
}
