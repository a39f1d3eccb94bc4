package org.gleba.interop.gl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlDriver;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.base.GlTypes;
import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.interop.loader.Needs;
import org.junit.jupiter.api.Test;

class GlSessionTest {
    private static final int NO_CAPABILITY = 1;

    private static GlDriver open() {
        return (GlDriver) Needs.openGl().open(false);
    }

    @Test
    void aFlaggedErrorIsThrownOnceAndTheSessionGoesOn() {
        GlSession session = open().session();
        assertThatThrownBy(() -> session.run("switch", () -> Gl.glEnable(NO_CAPABILITY)))
                .hasMessage("cannot switch: OpenGL reports GL_INVALID_ENUM");

        List<String> done = new ArrayList<>();
        session.post("switch later", () -> Gl.glEnable(NO_CAPABILITY));
        assertThatThrownBy(() -> session.run(() -> done.add("first"))).hasMessageStartingWith("cannot switch later");
        session.run(() -> done.add("second"));
        assertThat(done).containsExactly("second");

        session.close();
        assertThatThrownBy(() -> session.run(Gl::glFlush))
                .isInstanceOfSatisfying(
                        GlebaError.class, e -> assertThat(e.kind()).isEqualTo(ErrorKind.CLOSED));
    }

    @Test
    void postedWorkKeepsItsOrder() {
        GlSession session = open().session();
        List<Integer> expected = IntStream.range(0, 2000).boxed().toList();
        List<Integer> seen = new ArrayList<>();
        expected.forEach(number -> session.post("count", () -> seen.add(number)));
        assertThat(session.call(() -> List.copyOf(seen))).isEqualTo(expected);
        session.close();
    }

    @Test
    void anEventCanBePolledWhileTheDriverHoldsTheThread() {
        GlDriver driver = open();
        Semaphore gate = new Semaphore(0);
        driver.session().post("wait", gate::acquireUninterruptibly);
        long event = driver.record(driver.createStream(), false);
        assertThat(driver.wouldBlock(event)).isTrue();
        assertThat(driver.hasHappened(event)).isFalse();

        gate.release();
        driver.awaitEvent(event);
        assertThat(driver.hasHappened(event)).isTrue();
        driver.close();
    }

    @Test
    void theDriverHoldsEveryTexelFormatOfTheTable() {
        GlDriver driver = open();
        List<Integer> formats = new ArrayList<>();
        for (GlTypes.Row row : GlTypes.SCALARS) {
            assertThat(GlTypes.scalar(row.glType())).isEqualTo(row.scalar());
            formats.addAll(row.formats());
            formats.addAll(row.scaledFormats());
        }
        assertThat(formats).hasSize(36).doesNotHaveDuplicates();
        for (int internal : formats) {
            TexelFormat format = GlTypes.texelFormat(internal);
            assertThat(GlTypes.internalFormat(format)).isEqualTo(internal);
            driver.textures().create(format, new long[] {2, 2}, null).close();
        }
        driver.close();
    }
}
