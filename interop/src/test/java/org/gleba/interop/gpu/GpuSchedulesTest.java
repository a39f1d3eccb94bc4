package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gleba.interop.ir.build.Exprs.add;
import static org.gleba.interop.ir.build.Exprs.multiply;
import static org.gleba.interop.ir.build.Exprs.position;

import java.util.Arrays;
import java.util.List;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Program;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Target;
import org.gleba.interop.ir.build.Builder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The forms of code that only a GPU is given, run on the cpu device. */
class GpuSchedulesTest {
    @ParameterizedTest
    @CsvSource({"100001, 1, 3, 1", "101, 2003, 2, 3"})
    void aCoarsenedKernelRunsEachThreadOnceWithItsOwnPosition(int width, int height, int blockX, int blockY) {
        try (Devices devices = Fixtures.devices(LazyBackend.likeAGpu())) {
            DeviceContext context = devices.preferred().primaryContext();
            int axis = height > 1 ? 1 : 0;
            LoadedKernel kernel = context.load(addsItsBlock(context.target(), axis));
            Buffer out = Fixtures.filled(context, (long) width * height + 50, 0, context.defaultStream());
            LaunchSize.Extent block = new LaunchSize.Extent(blockX, blockY, 1);
            LaunchSize size = new LaunchSize(new LaunchSize.Extent(width, height, 1), false, block);
            kernel.launch(new Buffer[] {out}, new long[0], size, context.defaultStream());
            int[] expected = new int[(int) out.size()];
            for (int i = 0; i < width * height; i++) {
                expected[i] = axis == 0 ? width + i / blockX : height + i / width / blockY;
            }
            assertThat(Fixtures.read(out)).isEqualTo(expected);
            kernel.launch(new Buffer[] {out}, new long[0], LaunchSize.threads(1, 1), context.defaultStream());
            assertThat(context.stats().compiles())
                    .as("a coarse and a plain form")
                    .isEqualTo(2);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "0, 7", "0, 1030", "1, 1", "1, 5", "3, 1030"})
    void everyColumnIsTakenOnceWhetherOrNotAccessesAreWide(int start, int count) {
        try (Devices devices = Fixtures.devices(LazyBackend.likeAGpu())) {
            DeviceContext context = devices.preferred().primaryContext();
            Buffer all = Fixtures.filled(context, 3 * 1040, 1, context.defaultStream());
            Buffer part = Views.range(Views.reshape(all, new long[] {3, 1040}), 1, start, count);
            Fixtures.combine(2, part, part, part, context.defaultStream());
            int[] expected = new int[(int) all.size()];
            Arrays.setAll(expected, i -> i % 1040 >= start && i % 1040 < start + count ? 3 : 1);
            assertThat(Fixtures.read(all)).isEqualTo(expected);
        }
    }

    private static Program addsItsBlock(Target target, int axis) {
        Builder builder = new Builder("mark", target);
        Expr place = position(Coordinate.GLOBAL_ID, 0);
        if (axis == 1) {
            place = add(place, multiply(position(Coordinate.GLOBAL_ID, 1), position(Coordinate.GLOBAL_SIZE, 0)));
        }
        Expr amount = add(position(Coordinate.GLOBAL_SIZE, axis), position(Coordinate.BLOCK_ID, axis));
        Address address = new Address(builder.pointer("out", Scalar.I32, 0), place, 0);
        builder.add(new Stmt.Atomic(builder.variable("old", Scalar.I32), AtomicOp.ADD, address, List.of(amount)));
        return builder.finish(false);
    }
}
