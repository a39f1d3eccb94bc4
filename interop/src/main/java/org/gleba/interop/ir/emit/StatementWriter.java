package org.gleba.interop.ir.emit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.interop.ir.TextureType;

/** Spells statements and control flow. */
final class StatementWriter {
    /** Deeper control flow is made of gotos, which keeps far from the compilers' limit of 256 open braces. */
    private static final int MAX_DEPTH = 40;

    private static final int NO_LABEL = Integer.MIN_VALUE;

    private final Dialect dialect;
    private final Types types;
    private final Scope scope;
    private final ExpressionWriter expressions;
    private final Accesses accesses;
    /** The C labels of the open blocks that something jumps out of. */
    private final Map<Integer, String> exits = new HashMap<>();
    /** The blocks that the innermost C loop's {@code break} and {@code continue} leave. */
    private int breaks = NO_LABEL;

    private int continues = NO_LABEL;

    StatementWriter(Dialect dialect, Scope scope, ExpressionWriter expressions, Accesses accesses) {
        this.dialect = dialect;
        this.types = new Types(dialect);
        this.scope = scope;
        this.expressions = expressions;
        this.accesses = accesses;
    }

    void write(List<Stmt> body) {
        write(body, NO_LABEL);
    }

    /** {@code label} is that of the block that ends where these statements do, if there is one. */
    private void write(List<Stmt> body, int label) {
        int left = body.size();
        for (Stmt statement : body) {
            write(statement, --left == 0 ? label : NO_LABEL);
        }
    }

    // A switch on types would be linked at run time, which slows every start.
    private void write(Stmt statement, int endingLabel) {
        if (statement instanceof Stmt.Assign assign) {
            scope.assign(scope.variable(assign.target()), expressions.write(assign.value()));
        } else if (statement instanceof Stmt.Load load) {
            accesses.load(load);
        } else if (statement instanceof Stmt.Store store) {
            accesses.store(store);
        } else if (statement instanceof Stmt.Atomic atomic) {
            accesses.atomic(atomic);
        } else if (statement instanceof Stmt.If branch) {
            branch(branch);
        } else if (statement instanceof Stmt.Block block) {
            block(block);
        } else if (statement instanceof Stmt.Leave leave) {
            leave(leave.label());
        } else if (statement instanceof Stmt.Loop loop) {
            loop("", "", "", loop.body(), endingLabel);
        } else if (statement instanceof Stmt.For loop) {
            count(loop, endingLabel);
        } else if (statement instanceof Stmt.Sample sample) {
            sample(sample);
        } else if (statement instanceof Stmt.Barrier) {
            scope.line(dialect.barrier());
        } else if (statement instanceof Stmt.Fence) {
            accesses.fence();
        } else if (statement instanceof Stmt.Shuffle shuffle) {
            String value = expressions.write(shuffle.value()).text();
            String lane = expressions.write(shuffle.lane()).text();
            scope.assign(scope.variable(shuffle.target()), Code.primary(dialect.shuffle(value, lane)));
        } else if (statement instanceof Stmt.Ballot ballot) {
            String condition = expressions.write(ballot.condition()).text();
            scope.assign(scope.variable(ballot.target()), Code.primary(dialect.ballot(condition)));
        } else {
            accesses.fault((Stmt.Fault) statement);
        }
    }

    private boolean nests() {
        return scope.depth() < MAX_DEPTH || !dialect.hasGoto();
    }

    private void branch(Stmt.If branch) {
        Code condition = expressions.write(branch.condition());
        boolean inverted = branch.then().isEmpty();
        List<Stmt> first = inverted ? branch.otherwise() : branch.then();
        List<Stmt> second = inverted ? List.of() : branch.otherwise();
        if (nests()) {
            scope.open("if (" + (inverted ? condition.prefix("!") : condition) + ")");
            write(first);
            if (!second.isEmpty()) {
                scope.otherwise();
                write(second);
            }
            scope.close();
            return;
        }
        String otherwise = scope.fresh("otherwise");
        String done = scope.fresh("done");
        scope.line("if (" + (inverted ? condition : condition.prefix("!")) + ") goto " + otherwise + ";");
        write(first);
        scope.line("goto " + done + ";");
        scope.line(otherwise + ":;");
        write(second);
        scope.line(done + ":;");
    }

    private void block(Stmt.Block block) {
        write(block.body(), block.label());
        String exit = exits.remove(block.label());
        if (exit != null) {
            scope.line(exit + ":;");
        }
    }

    private void leave(int label) {
        if (label == breaks || label == continues) {
            scope.line(label == breaks ? "break;" : "continue;");
            return;
        }
        if (!exits.containsKey(label)) {
            exits.put(label, scope.fresh("done"));
        }
        scope.line("goto " + exits.get(label) + ";");
    }

    private void count(Stmt.For loop, int endingLabel) {
        Scalar type = loop.counter().type();
        Code counter = scope.variable(loop.counter());
        Code from = expressions.write(loop.from());
        Code to = expressions.write(loop.to());
        if (loop.step() instanceof Expr.Const step && step.bits() == 1) {
            askToUnroll(loop);
            loop(
                    counter + " = " + from,
                    counter.infix("<", to).text(),
                    dialect.increment(counter, type),
                    loop.body(),
                    endingLabel);
            return;
        }
        // A longer step could wrap past the bound, so the turns are counted first. That also lets the loop unroll.
        Scalar unsigned = type.unsigned();
        Code one = types.literal(type.unsigned(), 1);
        Code step = expressions.unsigned(loop.step());
        Code span = types.convert(to, type, unsigned)
                .infix("-", types.convert(counter, type, unsigned))
                .infix("-", one);
        Code turns = scope.temporary("turns", type.unsigned());
        Code zero = types.literal(type.unsigned(), 0);
        scope.assign(counter, from);
        scope.assign(turns, counter.infix("<", to).choose(span.infix("/", step).infix("+", one), zero));
        Code next = types.convert(types.convert(counter, type, unsigned).infix("+", step), unsigned, type);
        askToUnroll(loop);
        loop("", turns + " != 0", turns + "--, " + counter + " = " + next, loop.body(), endingLabel);
    }

    private void askToUnroll(Stmt.For loop) {
        if (dialect.unrolls() && nests() && Unrolling.suits(loop)) {
            scope.line("#pragma unroll");
        }
    }

    private void loop(String start, String test, String advance, List<Stmt> body, int endingLabel) {
        if (nests()) {
            int outerBreaks = breaks;
            int outerContinues = continues;
            breaks = endingLabel;
            continues = !body.isEmpty() && body.getLast() instanceof Stmt.Block block ? block.label() : NO_LABEL;
            scope.open(test.isEmpty() ? "for (;;)" : "for (" + start + "; " + test + "; " + advance + ")");
            write(body);
            scope.close();
            breaks = outerBreaks;
            continues = outerContinues;
            return;
        }
        String again = scope.fresh("again");
        String done = scope.fresh("done");
        scope.line(start + ";");
        scope.line(again + ":" + (test.isEmpty() ? ";" : " if (!(" + test + ")) goto " + done + ";"));
        write(body);
        scope.line(advance + "; goto " + again + ";");
        scope.line(done + ":;");
    }

    private void sample(Stmt.Sample sample) {
        List<String> coordinates = new ArrayList<>();
        for (Expr coordinate : sample.coordinates()) {
            coordinates.add(expressions.write(coordinate).text());
        }
        TextureType type = sample.image().type();
        String image = scope.variable(sample.image().variable()).text();
        scope.open("");
        scope.line(dialect.vectorType(type.format().register(), TexelFormat.MAX_CHANNELS) + " lanes;");
        scope.line(dialect.textures().sample("lanes", image, type, coordinates));
        for (int i = 0; i < sample.targets().size(); i++) {
            scope.receive(sample.targets().get(i), Code.primary("lanes." + dialect.lane(i)));
        }
        scope.close();
    }
}
