package org.gleba.repl.cli;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.HashMap;
import java.util.Map;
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

    private static int number(String port) {
        if (!port.matches("[0-9]{1,5}") || Integer.parseInt(port) > 65_535) {
            throw Refusal.usage("'" + port + "' is not a port", "give a number up to 65535, or 0 for any free port");
        }
        return Integer.parseInt(port);
    }

    /** The debugger's own refusal would come from deep inside whichever language starts first. */
    private static int requireFree(int port) {
        try (ServerSocket _ = new ServerSocket(port, 1, InetAddress.getByName(LOOPBACK))) {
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
