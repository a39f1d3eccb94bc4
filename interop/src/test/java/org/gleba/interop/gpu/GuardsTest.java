package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import org.gleba.interop.ir.Scalar;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuardsTest {
    @ParameterizedTest
    @ValueSource(strings = {"cpu", "opencl", "gl"})
    void aWriteOutsideIsFoundOnceAndOneInsideIsNot(String kind) {
        try (Devices devices = Fixtures.devices(true, Fixtures.backend(kind))) {
            DeviceContext context = devices.find(kind).primaryContext();
            Stream stream = context.defaultStream();
            Buffer buffer = Fixtures.filled(context, 5, 7, stream);
            assertThat(Guards.inspect(buffer)).isNull();
            assertThat(context.memory().used()).isEqualTo(20);

            Fills.constant(element(buffer, 5), new long[] {0}, stream);
            assertThat(Guards.inspect(buffer)).isEqualTo(new Guards.Breach(false, 0, 3));
            Fills.constant(element(buffer, -3), new long[] {0}, stream);
            assertThat(Guards.inspect(buffer)).isEqualTo(new Guards.Breach(true, 8, 11));
            Copies.copy(element(buffer, 6), element(Fixtures.filled(context, 5, 7, stream), 6), stream);
            assertThat(Guards.inspect(buffer)).isNotNull();

            assertThat(Guards.inspect(buffer)).isNull();
            assertThat(Fixtures.read(buffer)).containsExactly(7, 7, 7, 7, 7);
        }
    }

    /** What an unchecked kernel reaches at that index. */
    private static Buffer element(Buffer buffer, long index) {
        long offset = buffer.offset + index * Integer.BYTES;
        return new Buffer(buffer.allocation, Scalar.I32, new long[] {1}, new long[] {1}, offset, false);
    }
}
