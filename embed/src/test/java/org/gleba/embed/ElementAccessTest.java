package org.gleba.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gleba.embed.Refusals.assertRefused;

import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ElementAccessTest {
    private final Gleba gleba = Gleba.open("cpu");

    @AfterEach
    void close() {
        gleba.close();
    }

    private long deviceCalls() {
        return gleba.eval("context().stats.transfers + context().stats.launches")
                .asLong();
    }

    @Test
    void aWalkThroughRowsFetchesOnce() {
        Value grid = gleba.eval("arange(10000).reshape([100, 100]).T");
        long before = deviceCalls();
        long sum = 0;
        for (Value rows = grid.getIterator(); rows.hasIteratorNextElement(); ) {
            Value row = rows.getIteratorNextElement();
            for (int i = 0; i < row.getArraySize(); i++) {
                sum += row.getArrayElement(i).asLong();
            }
        }
        assertThat(sum).isEqualTo(49_995_000);
        assertThat(deviceCalls() - before).isEqualTo(1);
    }

    @Test
    void writesAreGathered() {
        Value numbers = gleba.eval("let numbers = zeros(5000, i64)\nnumbers");
        long before = deviceCalls();
        for (int i = 0; i < 5000; i++) {
            numbers.setArrayElement(i, numbers.getArrayElement(i).asLong() + i);
        }
        assertThat(deviceCalls() - before).isLessThan(30);
        assertThat(gleba.eval("numbers.sum()").asLong()).isEqualTo(12_497_500);
    }

    @Test
    void randomReadsAndWritesMatchAnArray() {
        int size = 1_200_000;
        int[] model = new int[size];
        DeviceBuffer buffer = gleba.buffer(model);
        Value value = buffer.value();
        gleba.eval("fn bump(b, i) { b[i:i + 1] += 1 }");
        Random random = new Random(5);
        for (int step = 0; step < 4000; step++) {
            int i = random.nextInt(40) * 30_000 + random.nextInt(3);
            int choice = random.nextInt(100);
            if (choice == 0) {
                gleba.call("bump", buffer, i);
                model[i]++;
            } else if (choice < 30) {
                value.setArrayElement(i, model[i] = step);
            } else if (choice < 50) {
                value.writeBufferInt(ByteOrder.nativeOrder(), 4L * i, model[i] = -step);
            } else {
                assertThat(value.getArrayElement(i).asInt()).as("step %d", step).isEqualTo(model[i]);
            }
        }
        assertThat(Arrays.mismatch(buffer.readInto(new int[size]), model)).isEqualTo(-1);
    }

    @Test
    void anIteratorSeesAnotherThreadsWrite() {
        Value items = gleba.eval("let b = zeros(2, i32)\nb").getIterator();
        assertThat(items.getIteratorNextElement().asInt()).isZero();
        CompletableFuture.runAsync(() -> gleba.eval("b[1:] = 4")).join();
        assertThat(items.getIteratorNextElement().asInt()).isEqualTo(4);
    }

    @Test
    void aPendingFaultIsRaisedThoughTheBlockWasFetched() {
        gleba.eval("kernel past(x: i32[]) { x[global_id.x] = 1 }");
        DeviceBuffer x = gleba.zeros("i32", 2);
        x.value().getArrayElement(0);
        gleba.kernel("past").launch(Launch.threads(3), x);
        assertRefused("index", "index 2", () -> x.value().getArrayElement(0));
    }

    @Test
    void bytesAreABufferWhereTheyHaveNoGaps() {
        Value shorts = gleba.eval("let shorts = buffer([1, 2, 3], i16)\nshorts[1:]");
        assertThat(shorts.getBufferSize()).isEqualTo(4);
        assertThat(shorts.readBufferShort(ByteOrder.BIG_ENDIAN, 2)).isEqualTo((short) 0x300);
        shorts.writeBufferByte(1, (byte) 1);
        assertThat(shorts.as(byte[].class)).containsExactly(2, 1, 3, 0);
        assertThatThrownBy(() -> shorts.readBufferInt(ByteOrder.BIG_ENDIAN, 1))
                .isInstanceOf(IndexOutOfBoundsException.class);
        assertThat(gleba.eval("shorts[::2]").hasBufferElements()).isFalse();
    }

    @Test
    void aBufferWithNoAxesIsItsValue() {
        assertThat(gleba.eval("ones(3).sum()").asInt()).isEqualTo(3);
        assertThat(gleba.eval("buffer(0.5)").fitsInInt()).isFalse();
        assertThat(gleba.eval("(ones(3) > 0).all()").asBoolean()).isTrue();
        assertThat(gleba.eval("ones(1)").isNumber()).isFalse();
    }

    @Test
    void badElementsAndClosedBuffersAreErrors() {
        Value bytes = gleba.eval("zeros([2, 2], u8)");
        bytes.setArrayElement(1, List.of(3, 4));
        Value row = bytes.getArrayElement(1);
        assertThat(row.getArrayElement(1).asInt()).isEqualTo(4);
        assertRefused("value", "300", () -> row.setArrayElement(0, 300));
        assertThatThrownBy(() -> row.getArrayElement(2)).isInstanceOf(IndexOutOfBoundsException.class);
        bytes.invokeMember("close");
        assertRefused("closed", "closed", () -> row.getArrayElement(1));
    }

    @Test
    void whatAHostHoldsIsNotReleased() {
        gleba.eval(
                "var kept = ones(4)\nfn make() { let made = ones(4)\nreturn made }\nfn use_it(b) { var c = b\nc = nil }");
        List<Value> held = List.of(
                gleba.context().getBindings("gleba").getMember("kept"), gleba.call("make"), gleba.call("ones", 4));
        gleba.eval("kept = nil");
        for (Value buffer : held) {
            gleba.call("use_it", buffer);
            assertThat(buffer.getArrayElement(3).asInt()).isEqualTo(1);
        }
    }
}
