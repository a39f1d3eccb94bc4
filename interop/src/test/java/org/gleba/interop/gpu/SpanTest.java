package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SpanTest {
    private record View(Span span, BitSet words) {}

    private static View view(Random random) {
        int size = 1 << random.nextInt(4);
        long[] shape = {random.nextInt(1, 4), random.nextInt(1, 5)};
        long[] strides = {random.nextInt(-3, 4) * 4L, random.nextInt(-4, 5)};
        long offset = 512 + (long) random.nextInt(12) * size;
        BitSet bytes = new BitSet();
        for (int row = 0; row < shape[0]; row++) {
            for (int column = 0; column < shape[1]; column++) {
                int at = (int) (offset + (row * strides[0] + column * strides[1]) * size);
                bytes.set(at, at + size);
            }
        }
        BitSet words = new BitSet();
        bytes.stream().forEach(at -> words.set(at / Integer.BYTES));
        return new View(Span.of(bytes.nextSetBit(0), bytes.length(), shape, strides, size), words);
    }

    @Test
    void viewsThatShareAWordOverlapAndSoDoesWhatCoversOne() {
        Random random = new Random(8);
        int interleaved = 0;
        int covered = 0;
        for (int round = 0; round < 20_000; round++) {
            View a = view(random);
            View b = view(random);
            Span third = view(random).span();
            if (a.words().intersects(b.words())) {
                assertThat(a.span().overlaps(b.span())).as("%s %s", a, b).isTrue();
                if (third.covers(a.span())) {
                    covered++;
                    assertThat(third.overlaps(b.span()))
                            .as("%s %s %s", third, a, b)
                            .isTrue();
                }
            } else if (!a.span().overlaps(b.span())
                    && a.span().hull(a.span()).overlaps(b.span().hull(b.span()))) {
                interleaved++;
            }
        }
        assertThat(interleaved).isGreaterThan(100);
        assertThat(covered).isGreaterThan(100);
    }
}
