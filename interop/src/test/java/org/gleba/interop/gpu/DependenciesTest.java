package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.gleba.interop.backend.MemoryKind;
import org.junit.jupiter.api.Test;

class DependenciesTest {
    private final Block block = new Block(0, 0, MemoryKind.DEVICE);

    private static Span word(int number) {
        return Span.of(4L * number, 4L * number + 4);
    }

    private List<Access> write(Span span) {
        Access access = new Access();
        access.set(null, block, span, true);
        return List.of(access);
    }

    @Test
    void aWriteFollowsMoreSlicesThanAreRemembered() {
        int slices = 3000;
        Dependencies<Integer> dependencies = new Dependencies<>();
        List<BitSet> ancestors = new ArrayList<>();
        for (int node = 0; node <= slices; node++) {
            BitSet own = new BitSet();
            for (int earlier : dependencies.add(node, write(node < slices ? word(node) : Span.ALL))) {
                own.set(earlier);
                own.or(ancestors.get(earlier));
            }
            ancestors.add(own);
        }
        assertThat(ancestors.get(1000).isEmpty()).isTrue();
        assertThat(ancestors.getLast().cardinality()).isEqualTo(slices);
    }

    @Test
    void aBlocksHistoryIsBoundedAndForgetsNoUnfinishedWrite() {
        List<Queue> queues = List.of(new Queue(1), new Queue(2), new Queue(3));
        int slices = 3000;
        for (int slice = 0; slice < slices; slice++) {
            Queue queue = queues.get(slice % 3);
            queue.issued = slice + 1;
            block.note(queue, word(slice), true);
        }
        assertThat(block.history.writes.size()).isLessThan(200);
        for (int slice = 0; slice < slices; slice++) {
            Queue writer = queues.get(slice % 3);
            List<Long> ticks = new ArrayList<>();
            block.history.visitConflicts(
                    word(slice), false, null, (queue, tick) -> ticks.add(queue == writer ? tick : 0));
            long written = slice + 1;
            assertThat(ticks).anyMatch(tick -> tick >= written);
        }
    }

    @Test
    void aLabelStaysText() {
        Dot dot = new Dot("g");
        dot.node(0, "f<\"\\N\">&lt;\nx");
        assertThat(dot.text()).contains("n0 [label=\"f<\\\"\\\\N\\\">&amp;lt;\\nx\"];");
    }
}
