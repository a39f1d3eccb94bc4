package org.gleba.repl.cli;

import org.gleba.interop.backend.Backend;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Backends;
import org.jspecify.annotations.Nullable;

/**
 * The most preferred driver takes about as long to start as Truffle does, so for a script that will need it the two
 * start together. The primary context is opened and left open: the script's own is the same one.
 */
final class HeadStart extends Thread {
    private final Backend backend = Backends.all().getFirst();

    private HeadStart() {
        super("gleba-driver");
    }

    /** It must be awaited before the process exits, which a driver does not survive half started. */
    static HeadStart begin(String code, @Nullable String device) {
        HeadStart start = new HeadStart();
        String kind = start.backend.kind();
        boolean chosen = device == null || device.equals(kind) || device.equals(kind + ":0");
        if (chosen && (code.contains("kernel ") || code.contains("module("))) {
            start.start();
        }
        return start;
    }

    @Override
    public void run() {
        try {
            backend.devices().getFirst().open(true);
        } catch (GlebaError _) {
            // The script meets the same error, at a place of its own, if it needs this device.
        }
    }

    void await() {
        try {
            join();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
