package org.gleba.interop.ir.testing;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Stmt;

/**
 * Runs a kernel by walking its tree. A block's threads go in lock step, so barriers need no code. An array is a map from
 * byte offsets to scalars, which suits kernels that read each place as the type they wrote it with.
 */
public final class Evaluator {
    private final Kernel kernel;
    private final Geometry geometry;
    private final long[] words;
    private final Map<Integer, Map<Long, Long>> arrays = new HashMap<>();
    private final Map<Integer, List<Lane>> leaving = new HashMap<>();
    private final BitSet faults = new BitSet();
    private Random escapes;

    public Evaluator(Kernel kernel, Geometry geometry, long[] words) {
        this.kernel = kernel;
        this.geometry = geometry;
        this.words = words;
    }

    /** Makes threads leave endless-form loops at the start of random rounds, as they may after a fault. */
    public Evaluator escaping(Random random) {
        escapes = random;
        return this;
    }

    public Map<Long, Long> contents(Memory memory) {
        return arrays.computeIfAbsent(memory.id(), _ -> new HashMap<>());
    }

    /** Gives the sites of the faults that happened. */
    public BitSet run() {
        boolean whole = kernel.cooperative();
        for (int[] block : points(geometry.grid(0), geometry.grid(1), geometry.grid(2))) {
            List<Lane> lanes = new ArrayList<>();
            for (int[] local : points(geometry.blockX(), geometry.blockY(), geometry.blockZ())) {
                Lane lane = new Lane(block, local);
                if (whole || lane.wanted()) {
                    lanes.add(lane);
                }
            }
            run(kernel.body(), lanes);
        }
        return faults;
    }

    private static List<int[]> points(int width, int height, int depth) {
        List<int[]> points = new ArrayList<>();
        for (int i = 0; i < width * height * depth; i++) {
            points.add(new int[] {i % width, i / width % height, i / width / height});
        }
        return points;
    }

    /** Gives the lanes that reach the end. */
    private List<Lane> run(List<Stmt> body, List<Lane> entering) {
        List<Lane> lanes = new ArrayList<>(entering);
        for (int i = 0; i < body.size() && !lanes.isEmpty(); i++) {
            lanes = run(body.get(i), lanes);
        }
        return lanes;
    }

    private List<Lane> run(Stmt statement, List<Lane> lanes) {
        List<Lane> after = new ArrayList<>();
        switch (statement) {
            case Stmt.If branch -> {
                List<Lane> then = new ArrayList<>();
                List<Lane> otherwise = new ArrayList<>();
                lanes.forEach(lane -> (lane.value(branch.condition()) != 0 ? then : otherwise).add(lane));
                after.addAll(run(branch.then(), then));
                after.addAll(run(branch.otherwise(), otherwise));
            }
            case Stmt.Block block -> {
                leaving.put(block.label(), after);
                after.addAll(run(block.body(), lanes));
            }
            case Stmt.Leave leave -> leaving.get(leave.label()).addAll(lanes);
            case Stmt.Loop loop -> {
                List<Lane> active = lanes;
                while (!active.isEmpty()) {
                    active.removeIf(lane -> escapes != null && escapes.nextInt(8) == 0 && after.add(lane));
                    active = run(loop.body(), active);
                }
            }
            case Stmt.For loop -> count(loop, lanes, after);
            default -> {
                lanes.forEach(lane -> lane.execute(statement));
                return lanes;
            }
        }
        return after;
    }

    private void count(Stmt.For loop, List<Lane> lanes, List<Lane> after) {
        List<Lane> active = lanes;
        for (long round = 0; !active.isEmpty(); round++) {
            List<Lane> going = new ArrayList<>();
            for (Lane lane : active) {
                BigInteger counter = BigInteger.valueOf(lane.value(loop.step()))
                        .multiply(BigInteger.valueOf(round))
                        .add(BigInteger.valueOf(lane.value(loop.from())));
                lane.variables.put(loop.counter().id(), counter.longValue());
                (counter.compareTo(BigInteger.valueOf(lane.value(loop.to()))) < 0 ? going : after).add(lane);
            }
            active = run(loop.body(), going);
        }
    }

    private final class Lane {
        final Map<Integer, Long> variables = new HashMap<>();
        final Map<Integer, Map<Long, Long>> privateArrays = new HashMap<>();
        final int[] block;
        final int[] local;

        Lane(int[] block, int[] local) {
            this.block = block;
            this.local = local;
            int word = 0;
            for (Parameter parameter : kernel.parameters()) {
                if (parameter instanceof Parameter.Word scalar) {
                    variables.put(scalar.variable().id(), words[word]);
                }
                word += parameter instanceof Parameter.Pointer ? 2 : 1;
            }
        }

        boolean wanted() {
            return global(0) < geometry.x() && global(1) < geometry.y() && global(2) < geometry.z();
        }

        int global(int axis) {
            return block[axis] * geometry.block(axis) + local[axis];
        }

        void execute(Stmt statement) {
            switch (statement) {
                case Stmt.Assign assign -> variables.put(assign.target().id(), value(assign.value()));
                case Stmt.Load load ->
                    variables.put(
                            load.targets().getFirst().id(),
                            array(load.address()).getOrDefault(offset(load.address()), 0L));
                case Stmt.Store store ->
                    array(store.address())
                            .put(offset(store.address()), value(store.values().getFirst()));
                case Stmt.Fault fault -> faults.set(fault.site());
                case Stmt.Barrier _, Stmt.Fence _ -> {}
                default -> throw new IllegalArgumentException("cannot evaluate " + statement);
            }
        }

        Map<Long, Long> array(Address address) {
            Memory memory = address.memory();
            return memory.space() == Memory.Space.PRIVATE
                    ? privateArrays.computeIfAbsent(memory.id(), _ -> new HashMap<>())
                    : contents(memory);
        }

        long offset(Address address) {
            return value(address.index()) * address.memory().element().size() + address.offset();
        }

        long value(Expr expression) {
            return switch (expression) {
                case Expr.Const constant -> constant.bits();
                case Var variable -> variables.get(variable.id());
                case Expr.Cast cast -> cast.type().cast(cast.value().type(), value(cast.value()));
                case Expr.Bitcast bitcast -> bitcast.type().wrap(value(bitcast.value()));
                case Expr.Select select -> value(value(select.condition()) != 0 ? select.ifTrue() : select.ifFalse());
                case Expr.Apply apply ->
                    ReferenceOps.apply(
                            apply.op(),
                            apply.operands().getFirst().type(),
                            apply.operands().stream().mapToLong(this::value).toArray());
                case Expr.Position(Coordinate coordinate, int axis) ->
                    switch (coordinate) {
                        case GLOBAL_ID -> global(axis);
                        case LOCAL_ID -> local[axis];
                        case BLOCK_ID -> block[axis];
                        case BLOCK_SIZE -> geometry.block(axis);
                        case GLOBAL_SIZE -> geometry.threads(axis);
                    };
            };
        }
    }
}
