package org.gleba.interop.ir.emit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gleba.interop.ir.build.Exprs.add;
import static org.gleba.interop.ir.build.Exprs.bitcast;
import static org.gleba.interop.ir.build.Exprs.cast;
import static org.gleba.interop.ir.build.Exprs.i32;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Target;
import org.gleba.interop.ir.build.Builder;

/** One wide kernel in which each thread computes many values, with what each should be. */
final class Probe {
    static final Target TARGET = new Target(true, true, 32, false, 1024, 48 * 1024);
    static final Expr THREAD = new Expr.Position(Expr.Coordinate.GLOBAL_ID, 0);
    private static final int SCRATCH_WORDS = 1024;

    private record Column(String label, Scalar type, double ulps, IntToLongFunction expected) {}

    final Builder builder;
    private final int threads;
    private final int block;
    private final Memory in;
    private final Memory out;
    private final List<Long> inputs = new ArrayList<>(List.of(0L));
    private final List<Column> columns = new ArrayList<>();
    private int buffers = 2;

    Probe(String name, int threads, int block) {
        this.builder = new Builder(name, TARGET);
        this.threads = threads;
        this.block = block;
        in = builder.pointer("in", Scalar.U64, 0);
        out = builder.pointer("out", Scalar.U64, 1);
    }

    /** A value that the compiler cannot know. */
    Var input(String name, Scalar type, IntToLongFunction bits) {
        Var word = load(Scalar.U64, new Address(in, add(THREAD, i32(inputs.size())), 0));
        for (int thread = 0; thread < threads; thread++) {
            inputs.add(bits.applyAsLong(thread));
        }
        return builder.define(name, type.isFloat() ? bitcast(type, cast(type.unsigned(), word)) : cast(type, word));
    }

    Var load(Scalar type, Address address) {
        Var value = builder.variable("loaded", type);
        builder.add(new Stmt.Load(List.of(value), address));
        return value;
    }

    /** Zeroed global memory. */
    Memory scratch(DType element) {
        return builder.pointer("scratch", element, buffers++);
    }

    void expect(String label, Expr value, IntToLongFunction bits) {
        expect(label, value, 0, bits);
    }

    void expect(String label, Expr value, double ulps, IntToLongFunction bits) {
        Scalar type = value.type();
        Expr word = cast(Scalar.U64, type.isFloat() ? bitcast(type.unsigned(), value) : value);
        builder.add(new Stmt.Store(new Address(out, add(THREAD, i32(columns.size() * threads)), 0), List.of(word)));
        columns.add(new Column(label, type, ulps, bits));
    }

    Kernel kernel() {
        return builder.finish(true).kernel();
    }

    void check(DriverDevice device) {
        Kernel kernel = kernel();
        try (Bench bench = new Bench(device)) {
            long[] words = new long[kernel.wordCount()];
            words[0] = bench.buffer(inputs.stream().mapToLong(Long::longValue).toArray());
            words[2] = bench.buffer(new long[columns.size() * threads]);
            for (int i = 2; i < kernel.parameters().size(); i++) {
                assertThat(kernel.parameters().get(i)).isInstanceOf(Parameter.Pointer.class);
                words[2 * i] = bench.buffer(new long[SCRATCH_WORDS]);
            }
            DriverKernel loaded = bench.context.load(kernel, null);
            loaded.launch(bench.stream, new Geometry(threads, 1, 1, block, 1, 1), words);
            long[] results = bench.read(words[2], columns.size() * threads);
            loaded.close();
            assertThat(mismatches(results)).isEmpty();
        }
    }

    private Map<String, String> mismatches(long[] results) {
        Map<String, String> wrong = new LinkedHashMap<>();
        for (int i = 0; i < results.length; i++) {
            Column column = columns.get(i / threads);
            long expected = column.expected.applyAsLong(i % threads);
            if (!matches(column, results[i], expected)) {
                wrong.putIfAbsent(
                        column.label, "thread %d gave %x, not %x".formatted(i % threads, results[i], expected));
            }
        }
        return wrong;
    }

    private static boolean matches(Column column, long bits, long expectedBits) {
        if (bits == expectedBits || !column.type.isFloat()) {
            return bits == expectedBits;
        }
        double value = column.type.decode(bits);
        double expected = column.type.decode(expectedBits);
        double ulp = column.type == Scalar.F32 ? Math.ulp((float) expected) : Math.ulp(expected);
        return Double.isNaN(expected)
                ? Double.isNaN(value)
                : Double.isFinite(expected) && Math.abs(value - expected) < column.ulps * ulp;
    }

    @Override
    public String toString() {
        return kernel().name();
    }
}
