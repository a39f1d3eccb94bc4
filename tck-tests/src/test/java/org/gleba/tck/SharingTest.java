package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.nio.file.Path;
import org.gleba.repl.cli.Main;
import org.gleba.repl.cli.Transcript;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Memory that two devices or two processes have in common. */
class SharingTest {
    @TempDir
    Path folder;

    @Test
    void twoProcessesShareBuffersAndAnEvent() throws Exception {
        Machine.requireDevice("cuda");
        String able =
                Transcript.of("-e", "print(device(\"cuda\").supports(\"ipc\"))").out();
        assumeTrue(able.strip().equals("true"), "this GPU cannot share between processes");
        Process owner = script("owner").start();
        try (BufferedReader lines = owner.inputReader()) {
            String line = lines.readLine();
            assertThat(line).as("the owner's handles").isNotNull();
            String[] handles = line.split(" ", -1);
            assertPrints(script("guest").arguments(handles), "the guest saw the owner's buffers");
            assertThat(lines.readLine()).isEqualTo("the owner saw the guest's writes");
            assertThat(owner.waitFor()).isZero();
            assertPrints(script("late").arguments(handles), "the device is still usable");
        } finally {
            owner.destroyForcibly();
        }
    }

    @Test
    void twoOpenClDevicesCopyToEachOther() throws Exception {
        Machine.requireDevice("opencl");
        Transcript run = script("two_devices", "opencl")
                .with("POCL_DEVICES", "pthread pthread")
                .run();
        assumeTrue(!run.out().startsWith("one device"), "needs PoCL, or two OpenCL devices");
        assertThat(run.out()).as(run.err()).isEqualToIgnoringNewLines("both devices agree");
    }

    @Test
    void sharingNeedsNativeAccess() {
        try (Context context = Context.create("gleba")) {
            for (String call : new String[] {"zeros(1).share()", "stream().record().share()", "open_shared(\"\")"}) {
                String source = "var kind = nil\ntry { " + call + " } catch e { kind = e.kind }\nkind";
                assertThat(context.eval("gleba", source).asString()).as(call).isEqualTo("permission");
            }
        }
    }

    private Child script(String name) throws Exception {
        return script(name, "cuda");
    }

    private Child script(String name, String device) throws Exception {
        Path file = Path.of(
                SharingTest.class.getResource("sharing/" + name + ".gleba").toURI());
        return Child.java(folder, Main.class).arguments("--device", device, file.toString());
    }

    private static void assertPrints(Child child, String line) throws Exception {
        Transcript run = child.run();
        assertThat(run.out()).as(run.err()).isEqualToIgnoringNewLines(line);
    }
}
