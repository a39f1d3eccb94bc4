package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.SharedHandle.View;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.VectorType;
import org.junit.jupiter.api.Test;

class SharedHandleTest {
    private static final long PROCESS = 0x0123456789abcdefL;

    @Test
    void theSamplesOfVersionOneAreReadAndWrittenAsBefore() throws Exception {
        List<String> samples = Files.readAllLines(
                Path.of(SharedHandleTest.class.getResource("handles-1.txt").toURI()));
        assertThat(List.of(buffer().encode(), event().encode())).isEqualTo(samples);
        assertThat(SharedHandle.decode(" " + samples.getFirst() + "\n"))
                .usingRecursiveComparison()
                .isEqualTo(buffer());
        assertThat(SharedHandle.decode(samples.getLast()))
                .usingRecursiveComparison()
                .isEqualTo(event());
    }

    @Test
    void aChangedOrShortenedHandleIsRefused() {
        String text = buffer().encode();
        // The last character has spare bits.
        for (int i = 0; i < text.length() - 1; i++) {
            assertRefused(text.substring(0, i) + (text.charAt(i) == 'A' ? 'B' : 'A') + text.substring(i + 1));
            assertRefused(text.substring(0, i));
        }
    }

    @Test
    void aViewThatNoBufferCouldHaveIsRefusedDespiteItsChecksum() {
        long huge = Long.MAX_VALUE / 2;
        for (View view : List.of(
                new View(Scalar.I32, new long[] {4}, new long[] {-1}, 8),
                new View(Scalar.I32, new long[] {4}, new long[] {1}, 2),
                new View(Scalar.I32, new long[] {-4}, new long[] {-1}, 0),
                new View(Scalar.I32, new long[] {0}, new long[] {1}, 8),
                new View(Scalar.I32, new long[] {huge}, new long[] {0}, 0),
                new View(Scalar.I32, new long[] {5}, new long[] {huge}, 0),
                new View(Scalar.U8, new long[] {1}, new long[] {1}, Long.MAX_VALUE),
                new View(Scalar.U8, new long[17], new long[17], 0),
                new View(struct("a; }"), new long[0], new long[0], 0))) {
            assertRefused(new SharedHandle(PROCESS, key(), view).encode());
        }
    }

    private static void assertRefused(String text) {
        assertThatThrownBy(() -> SharedHandle.decode(text), text)
                .isInstanceOfSatisfying(
                        GlebaError.class, error -> assertThat(error.kind()).isEqualTo(ErrorKind.VALUE));
    }

    private static SharedHandle buffer() {
        return new SharedHandle(PROCESS, key(), new View(struct("Ray"), new long[] {3, 2}, new long[] {8, -2}, 1024));
    }

    private static SharedHandle event() {
        return new SharedHandle(PROCESS, key(), null);
    }

    private static StructType struct(String name) {
        SequencedMap<String, DType> members = new LinkedHashMap<>();
        members.put("origin", new VectorType(Scalar.F32, 3));
        members.put("t", Scalar.F32);
        return StructType.of(name, members);
    }

    private static byte[] key() {
        byte[] key = new byte[64];
        for (int i = 0; i < key.length; i++) {
            key[i] = (byte) (4 * i);
        }
        return key;
    }
}
