package org.gleba.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.gleba.spark.GpuAddresses.Gpu;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GpuAddressesTest {
    /** CUDA has put the second on the bus first. */
    private static final List<Gpu> TWO =
            List.of(new Gpu("cuda:0", "bb22-01", "0000:b1:00.0"), new Gpu("cuda:1", "aa11-02", "0000:3b:00.0"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0           |               | cuda:1
            1           |               | cuda:0
            3           | 3,2           | cuda:0
            2           | 3, 2          | cuda:1
            1           | GPU-bb,GPU-aa | cuda:1
            GPU-AA11-02 | 3,2           | cuda:1
            MIG-bb22-01 |               | cuda:0
            opencl:1    | 3,2           | opencl:1
            """)
    void anAddressNamesADevice(String address, String visible, String id) {
        assertThat(GpuAddresses.resolve(address, TWO, visible)).isEqualTo(id);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"2|", "0|3,2", "4|3,2,4", "GPU-cc|"})
    void noOtherDeviceStandsIn(String address, String visible) {
        assertThatThrownBy(() -> GpuAddresses.resolve(address, TWO, visible))
                .hasMessageContainingAll("'" + address + "'", "only [cuda:0, cuda:1]");
    }

    @Test
    void openClIgnoresCudasVariable() {
        assertThat(GpuAddresses.resolve("0", List.of(new Gpu("opencl:1", "", "")), "3"))
                .isEqualTo("opencl:1");
    }

    @Test
    void aGpuThatThisMachineLacksIsAnError() {
        assertThatThrownBy(() -> SharedEngine.get().deviceAt("99"))
                .hasMessageStartingWith("Spark gave the task the GPU '99', but this executor has ");
    }
}
