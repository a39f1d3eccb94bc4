package org.gleba.tck;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class ConformanceOnOpenClTest {
    @TestFactory
    Stream<DynamicNode> suite() throws IOException {
        return Conformance.suiteOn(
                "opencl",
                "arrays/fft.gleba",
                "arrays/matmul.gleba",
                "arrays/scan.gleba",
                "arrays/select.gleba",
                "arrays/sort.gleba");
    }
}
