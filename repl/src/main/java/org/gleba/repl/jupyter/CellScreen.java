package org.gleba.repl.jupyter;

import java.util.Map;
import java.util.UUID;
import org.gleba.stdlib.display.Display;
import org.gleba.stdlib.display.Screen;
import org.jspecify.annotations.Nullable;

/** Sends what a cell shows to the front end. */
final class CellScreen implements Screen {
    private final Broadcast broadcast;
    /** The display that holds the status line, while there is one. */
    private @Nullable String statusId;

    CellScreen(Broadcast broadcast) {
        this.broadcast = broadcast;
    }

    @Override
    public void show(Display display) {
        send("display_data", display.bundle(), Map.of());
    }

    @Override
    public synchronized void status(String text) {
        if (statusId == null && text.isEmpty()) {
            return;
        }
        String type = statusId == null ? "display_data" : "update_display_data";
        String id = statusId == null ? UUID.randomUUID().toString() : statusId;
        statusId = text.isEmpty() ? null : id;
        send(type, Map.of("text/plain", text), Map.of("display_id", id));
    }

    private void send(String type, Map<String, String> data, Map<String, String> identity) {
        broadcast.output(type, Map.of("data", data, "metadata", Map.of(), "transient", identity));
    }
}
