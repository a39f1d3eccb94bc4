package org.gleba.interop.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gleba.interop.ir.build.Exprs.add;
import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.cast;
import static org.gleba.interop.ir.build.Exprs.i32;
import static org.gleba.interop.ir.build.Exprs.multiply;
import static org.gleba.interop.ir.testing.Sketch.X;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.FaultRecord;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.VectorType;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.testing.Evaluator;
import org.gleba.interop.ir.testing.RandomKernel;
import org.gleba.interop.ir.testing.ReferenceOps;
import org.gleba.interop.ir.testing.Sketch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CpuOperationsTest {
    @AutoClose
    private final Rig rig = new Rig();

    @Test
    void everyOperationMatchesTheReferenceAtTheEdges() {
        for (Scalar type : Scalar.values()) {
            for (Op op : Op.values()) {
                if (op.accepts(type)) {
                    compare(type, cases(op, type), v -> apply(op, v), bits -> ReferenceOps.apply(op, type, bits), op);
                }
            }
        }
    }

    @Test
    void castsAreThoseOfScalar() {
        for (Scalar from : Scalar.values()) {
            List<long[]> cases = tuples(from, 1);
            for (Scalar to : Scalar.values()) {
                compare(from, cases, v -> cast(to, v[0]), bits -> to.cast(from, bits[0]), "cast to " + to);
                if (from.size() == to.size() && from != Scalar.BOOL && to != Scalar.BOOL) {
                    compare(from, cases, v -> Exprs.bitcast(to, v[0]), bits -> to.wrap(bits[0]), "bits of " + to);
                }
            }
        }
    }

    @Test
    void constantsAndParametersKeepTheirBits() {
        for (Scalar type : Scalar.values()) {
            long[] edges = ReferenceOps.edges(type);
            Sketch sketch = new Sketch();
            Memory constants = sketch.buffer(type);
            Memory parameters = sketch.buffer(type);
            for (int i = 0; i < edges.length; i++) {
                sketch.store(constants, i32(i), new Expr.Const(type, edges[i]));
                sketch.store(parameters, i32(i), sketch.parameter(type));
            }
            long[] outputs = {rig.zeros(8L * edges.length), rig.zeros(8L * edges.length)};
            long[] arguments = LongStream.concat(Arrays.stream(outputs), Arrays.stream(edges))
                    .toArray();
            rig.run(sketch.kernel(), Rig.line(1, 1), arguments);
            assertThat(rig.read(outputs[0], type, edges.length)).isEqualTo(edges);
            assertThat(rig.read(outputs[1], type, edges.length)).isEqualTo(edges);
        }
    }

    @Test
    void anyByteButZeroLoadsAsTrue() {
        Sketch sketch = new Sketch();
        Memory flags = sketch.buffer(Scalar.BOOL);
        sketch.store(flags, X, sketch.load(flags, X));
        long bytes = rig.buffer(Scalar.U8, 0, 1, 2, 128, 255);
        rig.run(sketch.kernel(), Rig.line(5, 1), bytes);
        assertThat(rig.read(bytes, Scalar.U8, 5)).containsExactly(0, 1, 1, 1, 1);
    }

    @Test
    void aWideLoadMayOverwriteItsOwnIndex() {
        Sketch sketch = new Sketch();
        Memory pairs = sketch.buffer(new VectorType(Scalar.I32, 2));
        Var first = sketch.let(i32(-1));
        Var second = sketch.let(i32(0));
        sketch.code.add(new Stmt.Load(List.of(first, second), new Address(pairs, first, 0)));
        sketch.code.add(new Stmt.Store(new Address(pairs, i32(0), 0), List.of(second, first)));
        long memory = rig.buffer(Scalar.I32, 0, 6, 7, 8);
        rig.run(sketch.kernel(), Rig.line(1, 1), memory + 8);
        assertThat(rig.read(memory, Scalar.I32, 4)).containsExactly(0, 6, 6, 0);
    }

    @Test
    void randomKernelsMatchTheEvaluator() {
        for (int seed = 0; seed < 160; seed++) {
            // The large ones are split into many methods.
            int statements = seed % 20 < 2 ? 40 : 10;
            RandomKernel random = new RandomKernel(seed, List.of(Scalar.values()), statements, seed % 2 == 0);
            Evaluator evaluator = new Evaluator(random.kernel, random.geometry, random.words);
            BitSet faults = evaluator.run();
            long[] expected = new long[random.outputLength()];
            Arrays.setAll(expected, i -> evaluator.contents(random.output).get(8L * i));

            long[] arguments = Arrays.copyOfRange(random.words, 1, random.words.length);
            arguments[0] = rig.zeros(8L * expected.length);
            rig.context.fill(0, rig.faultRecord, 0, FaultRecord.SIZE, 0, 1);
            rig.run(random.kernel, random.geometry, arguments);

            assertThat(rig.read(arguments[0], Scalar.I64, expected.length))
                    .as("seed %d", seed)
                    .isEqualTo(expected);
            int site = (int) rig.read(rig.faultRecord, Scalar.I32, 1)[0] - 1;
            assertThat(site < 0 ? faults.isEmpty() : faults.get(site))
                    .as("the fault of seed %d", seed)
                    .isTrue();
        }
    }

    private static List<long[]> cases(Op op, Scalar type) {
        List<long[]> cases = tuples(type, op.arity());
        if (type.isInteger() && (op == Op.DIV || op == Op.REM)) {
            cases.removeIf(bits -> bits[1] == 0 || (type.isSigned() && bits[0] == type.min() && bits[1] == -1));
        }
        return cases;
    }

    private static List<long[]> tuples(Scalar type, int arity) {
        long[] edges = ReferenceOps.edges(type);
        List<long[]> tuples = new ArrayList<>();
        for (int i = 0; i < edges.length; i++) {
            for (int j = 0; j < (arity == 1 ? 1 : edges.length); j++) {
                tuples.add(Arrays.copyOf(new long[] {edges[i], edges[j], edges[(i + 3 * j) % edges.length]}, arity));
            }
        }
        return tuples;
    }

    private void compare(
            Scalar type,
            List<long[]> cases,
            Function<Expr[], Expr> code,
            ToLongFunction<long[]> reference,
            Object name) {
        Sketch sketch = new Sketch();
        Memory input = sketch.buffer(type);
        Expr[] operands = new Expr[cases.getFirst().length];
        Arrays.setAll(operands, i -> sketch.load(input, add(multiply(X, i32(operands.length)), i32(i))));
        Expr result = code.apply(operands);
        // Widening an integer shows stray upper bits, which storing it as it is would drop.
        Scalar stored = result.type().isFloat() ? result.type() : Scalar.I64;
        sketch.store(sketch.buffer(stored), X, cast(stored, result));
        long inputs =
                rig.buffer(type, cases.stream().flatMapToLong(Arrays::stream).toArray());
        long outputs = rig.zeros(8L * cases.size());
        rig.run(sketch.kernel(), Rig.line(cases.size(), 1), inputs, outputs);
        long[] results = rig.read(outputs, stored, cases.size());
        for (int i = 0; i < results.length; i++) {
            long[] bits = cases.get(i);
            assertThat(ReferenceOps.canonical(stored, results[i]))
                    .as("%s of %s %s", name, type, Arrays.toString(bits))
                    .isEqualTo(ReferenceOps.canonical(stored, reference.applyAsLong(bits)));
        }
    }
}
