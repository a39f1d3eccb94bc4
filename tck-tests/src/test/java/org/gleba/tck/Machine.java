package org.gleba.tck;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Path;
import org.gleba.interop.backend.Backend.Finding;
import org.gleba.interop.loader.Drivers;
import org.gleba.repl.cli.Transcript;

/** What a test needs of the machine. */
final class Machine {
    private Machine() {}

    /** Skips without such a device. GLEBA_REQUIRE_DRIVERS=1 fails instead, unless what is missing is a GPU. */
    static void requireDevice(String kind) {
        String reason = Transcript.of("-e", "try { device(args[0]) } catch e { print(e.message) }", kind)
                .out()
                .strip();
        if (reason.isEmpty()) {
            return;
        }
        if (kind.equals("cuda")) {
            abort(reason);
        }
        lacks(reason);
    }

    static void requireNvrtc() {
        Finding nvrtc = Drivers.NVRTC.finding();
        if (!nvrtc.found()) {
            lacks("needs NVRTC: " + nvrtc.detail());
        }
    }

    /** Needs a Python in which the probe runs without an error. */
    static void requirePython(Path folder, String python, String probe, String reason) throws InterruptedException {
        try {
            if (new Child(folder, python, "-c", probe).run().status() != 0) {
                lacks(reason);
            }
        } catch (IOException e) {
            lacks(reason + ": " + e.getMessage());
        }
    }

    /** Whether GLEBA_TEST_ALL=1 asks for what takes too long for every change. */
    static boolean runsAll() {
        return "1".equals(System.getenv("GLEBA_TEST_ALL"));
    }

    static <T> T lacks(String reason) {
        if ("1".equals(System.getenv("GLEBA_REQUIRE_DRIVERS"))) {
            fail(reason);
        }
        return abort(reason);
    }
}
