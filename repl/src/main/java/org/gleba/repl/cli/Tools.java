package org.gleba.repl.cli;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.HashMap;
import java.util.Map;
import org.graalvm.polyglot.PolyglotException;
import org.jspecify.annotations.Nullable;

/**
 * Which of Truffle's tools watch a run.
 *
 * @param port the debugger's, as the user wrote it; null for no debugger
 */
record Tools(@Nullable String port, boolean sampler) {
    static final Tools NONE = new Tools(null, false);
    static final String DEFAULT_PORT = "4711";

    /** Whoever connects can run any code, so the debugger is for this machine only. */
    private static final String LOOPBACK = "127.0.0.1";

    private static final long FAREWELL_MILLIS = 2000;

    boolean any() {
        return port != null || sampler;
    }

    Map<String, String> engineOptions() {
        Map<String, String> options = new HashMap<>();
        if (port != null) {
            options.put("dap", LOOPBACK + ":" + requireFree(number(port)));
            options.put("dap.WaitAttached", "true");
        }
        if (sampler) {
            options.put("cpusampler", "true");
        }
        return options;
    }

    /**
     * Closes the watched context or engine, which is when tools report. The debugger then waits for its client to hang
     * up, and the command does not wait long with it, unless the sampler's table is still to come.
     */
    void finish(Runnable close) {
        if (port == null) {
            close.run();
            return;
        }
        try {
            Thread.ofPlatform()
                    .daemon()
                    .start(() -> closeDebugged(close))
                    .join(sampler ? Long.MAX_VALUE : FAREWELL_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void closeDebugged(Runnable close) {
        try {
            close.run();
        } catch (PolyglotException _) {
            // A client that ends the script leaves a thread of the debugger's behind, which Truffle takes for a bug.
        }
    }

    private static int number(String port) {
        if (!port.matches("[0-9]{1,5}") || Integer.parseInt(port) > 65_535) {
            throw Refusal.usage("'" + port + "' is not a port", "give a number up to 65535, or 0 for any free port");
        }
        return Integer.parseInt(port);
    }

    /** The debugger's own refusal would come from deep inside whichever language starts first. */
    private static int requireFree(int port) {
        try (ServerSocket _ = new ServerSocket(port, 1, InetAddress.ofLiteral(LOOPBACK))) {
            return port;
        } catch (IOException failure) {
            throw new Refusal(
                    Status.FAILURE,
                    Reports.placeless(
                            "cannot listen on port " + port + " for a debugger (" + failure.getMessage() + ")",
                            "choose another with --dap=PORT"));
        }
    }
}
