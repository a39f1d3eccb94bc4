package org.gleba.interop.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Arrays;
import org.gleba.interop.backend.DriverFunction;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.emit.Bench;
import org.gleba.interop.loader.Needs;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What a launch must get right below the checks of arguments. */
class ModuleLaunchTest {
    private static final String SOURCE = """
            kernel void add(global long *x) { *x += 1; }
            kernel void tiled(global long *to, global const long *from) {
              local long tile[2];
              tile[get_local_id(0)] = from[get_local_id(0)];
              barrier(CLK_LOCAL_MEM_FENCE);
              to[get_local_id(0)] = tile[1 - get_local_id(0)];
            }
            kernel void deep(global long *x) {
              int own[16384];
              for (int i = 0; i < 16384; i++) own[i] = i;
              barrier(CLK_GLOBAL_MEM_FENCE);
              x[1] = own[x[0]];
            }
            """;

    @AutoClose
    private static ModuleRig rig;

    private final Bench bench = rig.bench;

    @BeforeAll
    static void open() {
        rig = new ModuleRig();
    }

    @Test
    void anyNumberOfViewsCanBePassed() {
        DriverFunction add = rig.load(SOURCE).function("add");
        int views = 1100;
        int step = 128;
        long x = bench.buffer(new long[views * step]);
        for (int i = 0; i < 2 * views; i++) {
            add.launch(bench.stream, ModuleRig.ONE, 1, 0, new long[] {x, (long) (i / 2) * step * Long.BYTES, 8});
        }

        long[] expected = new long[views * step];
        Arrays.setAll(expected, i -> i % step == 0 ? 2 : 0);
        assertThat(bench.read(x, expected.length)).isEqualTo(expected);
    }

    @Test
    void aNewBufferWithAnOldHandleIsPassedAnew() {
        DriverFunction add = rig.load(SOURCE).function("add");
        for (int turn = 0; turn < 20; turn++) {
            long x = bench.context.allocate(2048, MemoryKind.DEVICE);
            bench.context.fill(bench.stream, x, 0, 2048, 0, 4);
            add.launch(bench.stream, ModuleRig.ONE, 1, 0, new long[] {x, 1024, 8});
            assertThat(bench.read(x, 256)[128]).isEqualTo(1);
            bench.context.free(x, MemoryKind.DEVICE);
        }
    }

    @Test
    void viewsThatWouldBeCopiedMayNotOverlap() {
        assumeTrue(((OpenClDevice) Needs.openCl()).isPocl(), "other drivers may need no copies");
        DriverFunction tiled = rig.load(SOURCE).function("tiled");
        long x = bench.buffer(1, 2, 3);
        long[] words = {x, 8, 16, x, 0, 16};

        assertThatThrownBy(() -> tiled.launch(bench.stream, new Geometry(2, 1, 1, 2, 1, 1), 1, 0, words))
                .isInstanceOf(GlebaError.class)
                .hasMessageContaining("'to' and 'from' overlap");
        assertThat(bench.read(x, 3)).containsExactly(1, 2, 3);
    }

    @Test
    void aBlocksPrivateArraysMayExceedTheUsualStack() {
        long x = bench.buffer(77, 0);
        Geometry block = new Geometry(256, 1, 1, 256, 1, 1);
        rig.load(SOURCE).function("deep").launch(bench.stream, block, 1, 0, new long[] {x, 0, 16});

        assertThat(bench.read(x, 2)).containsExactly(77, 77);
    }

    @Test
    void tooMuchDeclaredLocalMemoryIsAnError() {
        String source = "kernel void k(global long *x) { local long t[1 << 24]; t[*x] = 1;"
                + " barrier(CLK_LOCAL_MEM_FENCE); *x = t[get_local_id(0)]; }";

        int all = Needs.openCl().info().target().sharedBytes();
        assumeTrue(rig.load(SOURCE).function("tiled").maxDynamicShared() < all, "PoCL 5 does not tell the size");

        assertThatThrownBy(() -> rig.result(rig.load(source))).isInstanceOf(GlebaError.class);
    }
}
