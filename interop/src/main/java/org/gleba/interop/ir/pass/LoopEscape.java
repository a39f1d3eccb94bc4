package org.gleba.interop.ir.pass;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Const;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Target;
import org.gleba.interop.ir.Trees;
import org.gleba.interop.ir.build.Exprs;

/**
 * Makes sure that a faulted thread cannot loop for ever, as one might that searches with loads that all give 0.
 *
 * <p>Such a thread may run {@link #ROUNDS} more rounds in all, and then leaves each loop that could hold it. Where a
 * block has to stay together for its barriers, it votes after every {@link #ROUNDS} rounds, and leaves as one once
 * {@link #VOTES} votes have found a faulted thread.
 */
public final class LoopEscape {
    static final int ROUNDS = 1024;
    static final int VOTES = 16;
    /** A round with a block function in it has a loop of its own. */
    private static final int COST_OF_A_ROUND = 12;

    private static final int HUGE_COUNT = 1 << 20;

    private final Kernel kernel;
    private final Set<Stmt> alone;
    private final Set<Stmt> together;
    private final Var faulted;
    private final Var spent;
    private final Var rounds;
    private final Var votes;
    private final Var ballot;
    private final Memory flag;
    private final int barrierSite;
    private final int mostVotes;
    private int labels;

    private LoopEscape(Kernel kernel, Set<Stmt> alone, Set<Stmt> together, int mostVotes) {
        this.mostVotes = mostVotes;
        this.kernel = kernel;
        this.alone = alone;
        this.together = together;
        Numbering used = new Numbering(kernel);
        faulted = new Var(used.variables, "faulted", Scalar.BOOL);
        spent = new Var(used.variables + 1, "spent", Scalar.I32);
        rounds = new Var(used.variables + 2, "rounds", Scalar.I32);
        votes = new Var(used.variables + 3, "votes", Scalar.I32);
        ballot = new Var(used.variables + 4, "ballot", Scalar.I32);
        flag = new Memory(used.memories, "vote", Memory.Space.SHARED, Scalar.I32, 1);
        labels = used.labels;
        barrierSite = used.meetingSite;
    }

    public static Kernel apply(Kernel kernel) {
        return apply(kernel, VOTES);
    }

    /** Where the driver limits loops, a block gives up in time for its fault to be the error. */
    public static Kernel apply(Kernel kernel, Target target) {
        return apply(kernel, target.loopLimit() == 0 ? VOTES : target.loopLimit() / (ROUNDS * COST_OF_A_ROUND));
    }

    private static Kernel apply(Kernel kernel, int mostVotes) {
        if (!kernel.mayFault() || !Trees.any(kernel.body(), LoopEscape::mayBeEndless)) {
            return kernel;
        }
        Dependences graph = new Dependences(kernel);
        Set<Dependences.Node> fallible = Dependences.affectedBy(graph.memory);
        Uniformity uniformity = kernel.cooperative() ? new Uniformity(kernel, graph) : null;
        Set<Stmt> alone = loopSet();
        Set<Stmt> meeting = loopSet();
        Set<Stmt> uniform = loopSet();
        Trees.forEach(kernel.body(), loop -> {
            if (mayBeEndless(loop)) {
                boolean counted = loop instanceof Stmt.For;
                List<Stmt> body = Trees.bodies(loop).getFirst();
                Dependences.Node exit = graph.exit(loop);
                boolean mayHold = exit == null ? !counted : fallible.contains(exit);
                if (uniformity == null || !uniformity.isUniform(loop)) {
                    if (mayHold || (!counted && Trees.any(body, inner -> inner instanceof Stmt.Fault))) {
                        alone.add(loop);
                    }
                } else if (mayHold) {
                    (kernel.withBody(body).cooperative() ? meeting : uniform).add(loop);
                }
            }
        });
        if (alone.isEmpty() && meeting.isEmpty() && uniform.isEmpty()) {
            return kernel;
        }
        // A vote costs barriers, so a loop that has none is left alone if no later barrier depends on it.
        Kernel cheaper = new LoopEscape(kernel, union(alone, uniform), meeting, mostVotes).rewrite();
        if (uniform.isEmpty() || Uniformity.of(cheaper).firstDivergentSite() == null) {
            return cheaper;
        }
        return new LoopEscape(kernel, alone, union(meeting, uniform), mostVotes).rewrite();
    }

    /** A count to a huge number is as good as endless, where it is meant to be left early. */
    private static boolean mayBeEndless(Stmt statement) {
        if (statement instanceof Stmt.For loop) {
            return loop.to() instanceof Const end
                    ? end.bits() > HUGE_COUNT
                    : loop.counter().type() == Scalar.I64;
        }
        return statement instanceof Stmt.Loop;
    }

    private static Set<Stmt> loopSet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }

    private static Set<Stmt> union(Set<Stmt> first, Set<Stmt> second) {
        Set<Stmt> both = loopSet();
        both.addAll(first);
        both.addAll(second);
        return both;
    }

    private Kernel rewrite() {
        List<Stmt> body = new ArrayList<>();
        List<Var> cleared = new ArrayList<>(List.of(faulted, spent));
        List<Memory> arrays = new ArrayList<>(kernel.arrays());
        if (!together.isEmpty()) {
            cleared.addAll(List.of(rounds, votes));
            arrays.add(flag);
        }
        cleared.addAll(LoopResults.of(kernel, union(alone, together)));
        for (Var variable : cleared) {
            body.add(new Stmt.Assign(variable, new Const(variable.type(), 0)));
        }
        body.addAll(list(kernel.body()));
        return new Kernel(kernel.name(), kernel.parameters(), List.copyOf(arrays), List.copyOf(body));
    }

    /** An escaping thread goes on straight after its loop, as {@link RangeProof} allows for. */
    private List<Stmt> list(List<Stmt> body) {
        List<Stmt> rewritten = new ArrayList<>();
        for (Stmt statement : body) {
            if (alone.contains(statement) || together.contains(statement)) {
                int label = labels++;
                Stmt leave = new Stmt.Leave(label);
                List<Stmt> round =
                        new ArrayList<>(alone.contains(statement) ? leaveAlone(leave) : leaveTogether(leave));
                round.addAll(list(Trees.bodies(statement).getFirst()));
                rewritten.add(new Stmt.Block(label, List.of(Trees.mapBodies(statement, _ -> round))));
            } else {
                rewritten.add(Trees.mapBodies(statement, this::list));
            }
            if (statement instanceof Stmt.Fault) {
                rewritten.add(new Stmt.Assign(faulted, Exprs.TRUE));
            }
        }
        return rewritten;
    }

    private List<Stmt> leaveAlone(Stmt leave) {
        return List.of(when(faulted, when(reaches(spent, ROUNDS), leave), increment(spent, Exprs.i32(1))));
    }

    private List<Stmt> leaveTogether(Stmt leave) {
        Address address = new Address(flag, Exprs.i32(0), 0);
        Stmt vote = when(
                reaches(rounds, ROUNDS),
                new Stmt.Store(address, List.of(Exprs.i32(0))),
                new Stmt.Barrier(barrierSite),
                when(faulted, new Stmt.Store(address, List.of(Exprs.i32(1)))),
                new Stmt.Barrier(barrierSite),
                new Stmt.Load(List.of(ballot), address),
                new Stmt.Barrier(barrierSite),
                increment(votes, ballot),
                new Stmt.Assign(rounds, Exprs.i32(0)));
        return List.of(when(reaches(votes, mostVotes), leave), increment(rounds, Exprs.i32(1)), vote);
    }

    private static Expr reaches(Var counter, int limit) {
        return Exprs.apply(Op.LE, Exprs.i32(limit), counter);
    }

    private static Stmt increment(Var counter, Expr amount) {
        return new Stmt.Assign(counter, Exprs.add(counter, amount));
    }

    private static Stmt when(Expr condition, Stmt... then) {
        return new Stmt.If(condition, List.of(then), List.of());
    }
}
