package org.gleba.interop.loader;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.backend.Backend.Finding;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.gl.GlBackend;
import org.gleba.interop.opencl.OpenClBackend;

/** What a test needs of the machine. A lack skips the test, or fails it under GLEBA_REQUIRE_DRIVERS=1. */
public final class Needs {
    private Needs() {}

    public static DriverDevice openCl() {
        return firstOf(new OpenClBackend());
    }

    public static DriverDevice openGl() {
        return firstOf(new GlBackend());
    }

    private static DriverDevice firstOf(Backend backend) {
        backend.diagnose().forEach(Needs::found);
        return backend.devices().getFirst();
    }

    public static void nvrtc() {
        found(Drivers.NVRTC.finding());
    }

    /** Builds a shared library from C. */
    public static Path library(Path source, Path library, String... linkedTo) throws InterruptedException {
        List<String> command = new ArrayList<>(List.of("gcc", "-shared", "-fPIC", "-o", library.toString()));
        command.addAll(List.of(source.toString(), "-lm", "-Wl,--no-as-needed"));
        command.addAll(List.of(linkedTo));
        try {
            Process gcc = new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = new String(gcc.getInputStream().readAllBytes());
            if (gcc.waitFor() != 0) {
                fail(output);
            }
        } catch (IOException missing) {
            found(new Finding("gcc", false, missing.getMessage()));
        }
        return library;
    }

    private static void found(Finding finding) {
        if (!finding.found()) {
            String reason = "needs " + finding.subject() + ": " + finding.detail();
            if ("1".equals(System.getenv("GLEBA_REQUIRE_DRIVERS"))) {
                fail(reason);
            }
            abort(reason);
        }
    }
}
