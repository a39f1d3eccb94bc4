package org.gleba.tck;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class ConformanceOnGlTest {
    @TestFactory
    Stream<DynamicNode> suite() throws IOException {
        return Conformance.suiteOn(
                "gl",
                "arrays/elementwise.gleba",
                "arrays/fft.gleba",
                "arrays/histogram.gleba",
                "arrays/matmul.gleba",
                "arrays/select.gleba");
    }
}
