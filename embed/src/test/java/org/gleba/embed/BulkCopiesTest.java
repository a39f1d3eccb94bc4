package org.gleba.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gleba.embed.Refusals.assertRefused;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BulkCopiesTest {
    private final Gleba gleba = Gleba.open("cpu");

    @AfterEach
    void close() {
        gleba.close();
    }

    private String show(DeviceBuffer buffer) {
        return buffer.dtype() + " "
                + gleba.call("str", buffer.value().invokeMember("to_list")).asString();
    }

    @Test
    void arraysKeepTheirTypeAndShape() {
        assertThat(show(gleba.buffer(new boolean[] {true, false}))).isEqualTo("bool [true, false]");
        assertThat(show(gleba.buffer(new byte[] {-1}))).isEqualTo("i8 [-1]");
        assertThat(show(gleba.buffer(new short[] {-2}))).isEqualTo("i16 [-2]");
        assertThat(show(gleba.buffer(new char[] {'A'}))).isEqualTo("u16 [65]");
        assertThat(show(gleba.buffer(new long[] {1L << 40}))).isEqualTo("i64 [1099511627776]");
        assertThat(show(gleba.buffer(new double[] {0.1}))).isEqualTo("f64 [0.1]");
        assertThat(show(gleba.buffer(new float[0]))).isEqualTo("f32 []");
        assertThat(show(gleba.buffer(CharBuffer.wrap("AB")))).isEqualTo("u16 [65, 66]");
        DeviceBuffer grid = gleba.buffer(new int[][] {{1, 2}, {3, 4}, {5, 6}});
        assertThat(show(grid)).isEqualTo("i32 [[1, 2], [3, 4], [5, 6]]");
        assertThat(grid.readInto(new int[3][2])[2]).containsExactly(5, 6);
        assertThat(grid.readInto(new int[6])).containsExactly(1, 2, 3, 4, 5, 6);
        assertThat(gleba.buffer(new boolean[] {false, true}).readInto(new boolean[2]))
                .containsExactly(false, true);
    }

    @Test
    void aDtypeConvertsNumbersAndNamesBytes() {
        assertThat(show(gleba.buffer(new double[] {1.5}, "f32"))).isEqualTo("f32 [1.5]");
        assertThat(show(gleba.buffer(new int[] {255}, "u8"))).isEqualTo("u8 [255]");
        assertThat(show(gleba.buffer(new int[] {-1}, "u32"))).isEqualTo("u32 [4294967295]");
        assertThat(show(gleba.buffer(new byte[] {1, 1, -1, 0}, "u16"))).isEqualTo("u16 [257, 255]");
        assertRefused("value", "'data' of buffer cannot be converted: 300", () -> gleba.buffer(new int[] {300}, "u8"));
        assertRefused("value", "does not fit", () -> gleba.buffer(new double[] {1e300}, "f32"));
        assertRefused("value", "'data' of buffer has 3 bytes", () -> gleba.buffer(new byte[3], "f32"));
    }

    @Test
    void vectorsTakeTheLastAxisAndStructsTakeBytes() {
        DeviceBuffer points = gleba.buffer(new float[][] {{1, 2, 3}, {4, 5, 6}}, "f32x3");
        assertThat(points.shape()).containsExactly(2);
        assertThat(gleba.asBuffer(points.value().getMember("z")).readInto(new float[2]))
                .containsExactly(3, 6);
        assertThat(points.readInto(new float[6])).containsExactly(1, 2, 3, 4, 5, 6);
        gleba.eval("struct Pair { a: i16, b: f32 }");
        ByteBuffer bytes = ByteBuffer.allocate(8).putShort(0, (short) 7).putFloat(4, 2.5f);
        DeviceBuffer pairs = gleba.buffer(bytes, "Pair");
        assertThat(pairs.value().getArrayElement(0).getMember("b").asDouble()).isEqualTo(2.5);
        assertThat(pairs.readInto(ByteBuffer.allocate(8))).isEqualTo(bytes);
        assertRefused("type", "holds f32, not Pair", () -> gleba.buffer(new float[2], "Pair"));
    }

    @Test
    void nioBuffersGoByPositionLimitAndOrder() {
        for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
            for (ByteBuffer bytes : List.of(ByteBuffer.allocate(17), ByteBuffer.allocateDirect(17))) {
                bytes.order(order)
                        .putFloat(1, 1.5f)
                        .putFloat(5, 2.5f)
                        .position(1)
                        .limit(9);
                assertThat(show(gleba.buffer(bytes.asReadOnlyBuffer().order(order), "f32")))
                        .isEqualTo("f32 [1.5, 2.5]");
                assertThat(show(gleba.buffer(bytes.asFloatBuffer(), "f64"))).isEqualTo("f64 [1.5, 2.5]");
                gleba.buffer(new float[] {3, 4}).readInto(bytes);
                assertThat(bytes.position()).isEqualTo(1);
                assertThat(bytes.getFloat(5)).isEqualTo(4);
                assertThat(bytes.clear().getInt(9)).isZero();
            }
        }
    }

    @Test
    void largeCopiesCrossPieces() {
        int[][] rows = new int[3][1_500_001];
        Arrays.setAll(rows, row -> new Random(row).ints(1_500_001).toArray());
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment segment = gleba.buffer(rows).readInto(arena.allocate(4L * 3 * 1_500_001, 4));
            assertThat(segment.getAtIndex(ValueLayout.JAVA_INT, 4_500_002)).isEqualTo(rows[2][1_500_000]);
            int[][] back = gleba.buffer(segment, "i32").readInto(new int[3][1_500_001]);
            assertThat(Arrays.deepEquals(back, rows)).isTrue();
            double[] reals = gleba.buffer(rows, "f64").readInto(new double[4_500_003]);
            assertThat(reals[4_500_002]).isEqualTo(rows[2][1_500_000]);
        }
    }

    @Test
    void segmentsPassTwoGibibytes() {
        assumeTrue("1".equals(System.getenv("GLEBA_TEST_ALL")), "it needs 4 GiB of memory; set GLEBA_TEST_ALL=1");
        long last = (1L << 31) + 8;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment segment = arena.allocate(last + 1);
            segment.set(ValueLayout.JAVA_BYTE, last, (byte) 7);
            DeviceBuffer buffer = gleba.buffer(segment);
            assertThat(buffer.value().getArrayElement(last).asInt()).isEqualTo(7);
            buffer.value().setArrayElement(last, 9);
            assertThat(buffer.readInto(segment).get(ValueLayout.JAVA_BYTE, last))
                    .isEqualTo((byte) 9);
        }
    }

    @Test
    void stridedViewsAreReadAndWritten() {
        DeviceBuffer grid = gleba.asBuffer(gleba.eval("let grid = zeros([2, 3], i32)\ngrid"));
        gleba.asBuffer(gleba.eval("grid.T")).write(new int[] {1, 2, 3, 4, 5, 6});
        assertThat(show(grid)).isEqualTo("i32 [[1, 3, 5], [2, 4, 6]]");
        assertThat(gleba.asBuffer(gleba.eval("grid[:, ::-2]")).readInto(new int[4]))
                .containsExactly(5, 1, 6, 2);
        grid.write(new long[] {7, 8, 9});
        assertRefused("value", "1.5", () -> grid.write(new float[] {0, 0, 0, 0, 0, 1.5f}));
        assertThat(show(grid)).isEqualTo("i32 [[7, 8, 9], [7, 8, 9]]");
    }

    @Test
    void listsAreFilledItemByItem() {
        DeviceBuffer grid = gleba.buffer(new int[][] {{1, 2}, {3, 4}});
        assertThat(grid.readInto(new Object[2][2])[1]).containsExactly(3L, 4L);
        assertThat(grid.readInto(Arrays.asList(new Object[4]))).containsExactly(1L, 2L, 3L, 4L);
        assertRefused("value", "'array' of read_into has 3 items", () -> grid.readInto(new Object[3]));
        assertRefused("type", "'array' of read_into cannot hold", () -> grid.readInto(new String[4]));
    }

    @Test
    void badArraysAreNamed() {
        DeviceBuffer two = gleba.zeros("f32", 2);
        assertRefused("value", "'array' of read_into has 3 numbers", () -> two.readInto(new float[3]));
        assertRefused("value", "'array' of read_into has 7 bytes", () -> two.readInto(new byte[7]));
        assertRefused("type", "'array' of read_into holds i32", () -> two.readInto(new int[2]));
        assertRefused("type", "'array' of read_into must be", () -> two.readInto("text"));
        assertRefused("type", "'array' of read_into must be", () -> two.readInto(null));
        assertRefused(
                "value", "read-only", () -> two.readInto(FloatBuffer.allocate(2).asReadOnlyBuffer()));
        assertRefused("value", "assigned array has 3 numbers", () -> two.write(new float[3]));
        assertRefused("value", "shape [3, 2]", () -> gleba.zeros("f32", 2, 3).readInto(new float[3][2]));
        assertRefused("value", "'data' of buffer is ragged", () -> gleba.buffer(new int[][] {{1}, {1, 2}}));
        assertRefused("value", "'data' of buffer has null", () -> gleba.buffer(new int[][] {{1}, null}));
        assertRefused("value", "'data'", () -> gleba.buffer(List.of(List.of(1), List.of(1, 2))));
        assertRefused("value", "'data'", () -> gleba.buffer(List.of(1, List.of(1, 2))));
        assertRefused("type", "'data'", () -> gleba.buffer(null));
        assertRefused("type", "'data'", () -> gleba.buffer(new String[] {"a"}, "f32"));
        MemorySegment segment;
        try (Arena arena = Arena.ofConfined()) {
            segment = arena.allocate(8);
            CompletableFuture.runAsync(() -> assertRefused("value", "confined", () -> two.readInto(segment)))
                    .join();
        }
        assertRefused("closed", "'array' of read_into is closed", () -> two.readInto(segment));
    }

    @Test
    void scriptsNeedHostAccessButTheApplicationDoesNot() {
        try (Context plain = Context.create()) {
            Gleba guest = Gleba.on(plain);
            DeviceBuffer one = guest.buffer(new float[] {1});
            one.write(new float[] {2});
            assertThat(one.readInto(new float[1])).containsExactly(2);
            guest.eval("fn up(a) => buffer(a)\nfn down(b, a) => b.read_into(a)");
            assertRefused("permission", "allowArrayAccess", () -> guest.call("up", (Object) new float[1]));
            assertRefused("permission", "allowBufferAccess", () -> guest.call("down", one, ByteBuffer.allocate(4)));
        }
        HostAccess arrays = HostAccess.newBuilder().allowArrayAccess(true).build();
        try (Context lenient = Context.newBuilder().allowHostAccess(arrays).build()) {
            Value up = lenient.eval("gleba", "fn up(a) => buffer(a)\nup");
            assertThat(up.execute((Object) new int[] {5}).getArrayElement(0).asInt())
                    .isEqualTo(5);
        }
    }
}
