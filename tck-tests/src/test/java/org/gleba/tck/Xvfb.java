package org.gleba.tck;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.gleba.repl.cli.Transcript;

/** An X server of a test's own, with no window manager: its screen, and a user's hands. */
final class Xvfb implements AutoCloseable {
    private static final int CLIENT_MESSAGE = 33;

    private final Path folder;
    private final Process server;
    private final String display;

    Xvfb(Path folder) throws IOException, InterruptedException {
        this.folder = folder;
        if (new Child(folder, "sh", "-c", "command -v Xvfb && command -v xdotool")
                        .run()
                        .status()
                != 0) {
            Machine.lacks("needs Xvfb and xdotool");
        }
        server = new Child(folder, "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset")
                .arguments("-screen", "0", "320x240x24", "-fbdir", folder.toString())
                .start();
        String number = server.inputReader().readLine();
        assertThat(number).as("the number of Xvfb's display").isNotNull();
        display = ":" + number;
    }

    Child connect(Child child) {
        return child.with("DISPLAY", display).with("WAYLAND_DISPLAY", "");
    }

    /** Runs xdotool. */
    String user(String commands) throws IOException, InterruptedException {
        Transcript run = connect(new Child(folder, "xdotool").arguments(commands.split(" ")))
                .run();
        assertThat(run.err()).isEmpty();
        return run.out().strip();
    }

    /** The screen is a file in the XWD format: a big-endian header, a table of colours, then rows. */
    int pixel(int x, int y) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(folder.resolve("Xvfb_screen0")));
        int rowBytes = file.getInt(48);
        int start = file.getInt(0) + 12 * file.getInt(76);
        return file.order(ByteOrder.LITTLE_ENDIAN).getInt(start + y * rowBytes + 4 * x) & 0xffffff;
    }

    /** Sends what a window manager sends for a click on the close button, which xdotool cannot. */
    void askToClose(long window) throws Throwable {
        try (Arena arena = Arena.ofConfined()) {
            long connection = xlib("XOpenDisplay", arena.allocateFrom(display).address());
            MemorySegment event = arena.allocate(JAVA_LONG, 24);
            event.set(JAVA_INT, 0, CLIENT_MESSAGE);
            event.set(JAVA_LONG, 32, window);
            event.set(
                    JAVA_LONG,
                    40,
                    xlib(
                            "XInternAtom",
                            connection,
                            arena.allocateFrom("WM_PROTOCOLS").address(),
                            0));
            event.set(JAVA_INT, 48, Integer.SIZE);
            event.set(
                    JAVA_LONG,
                    56,
                    xlib(
                            "XInternAtom",
                            connection,
                            arena.allocateFrom("WM_DELETE_WINDOW").address(),
                            0));
            xlib("XSendEvent", connection, window, 0, 0, event.address());
            xlib("XCloseDisplay", connection);
        }
    }

    private static long xlib(String function, long... arguments) throws Throwable {
        MemoryLayout[] parameters = new MemoryLayout[arguments.length];
        Arrays.fill(parameters, JAVA_LONG);
        MemorySegment address =
                SymbolLookup.libraryLookup("libX11.so.6", Arena.global()).findOrThrow(function);
        return (long) Linker.nativeLinker()
                .downcallHandle(address, FunctionDescriptor.of(JAVA_LONG, parameters))
                .invokeWithArguments(Arrays.stream(arguments).boxed().toList());
    }

    @Override
    public void close() {
        server.destroy();
        server.onExit().join();
    }
}
