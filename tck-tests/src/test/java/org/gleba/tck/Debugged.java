package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import com.oracle.truffle.api.debug.Breakpoint;
import com.oracle.truffle.api.debug.DebugScope;
import com.oracle.truffle.api.debug.DebugStackFrame;
import com.oracle.truffle.api.debug.DebugValue;
import com.oracle.truffle.api.debug.Debugger;
import com.oracle.truffle.api.debug.DebuggerSession;
import com.oracle.truffle.api.debug.SuspendedEvent;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Source;

/** A script under Truffle's debugger, with what is to happen at each of its stops. */
final class Debugged implements AutoCloseable {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final Deque<Consumer<SuspendedEvent>> stops = new ArrayDeque<>();
    private final List<Throwable> failures = new ArrayList<>();
    private final Path file;
    private final Context context;
    final DebuggerSession session;

    Debugged(Path folder, String code) throws IOException {
        file = Files.writeString(folder.toRealPath().resolve("main.gleba"), code);
        context = Context.newBuilder()
                .allowAllAccess(true)
                .option("gleba.Device", "cpu")
                .out(out)
                .build();
        session = Debugger.find(context.getEngine()).startSession(this::stopped);
    }

    private void stopped(SuspendedEvent event) {
        try {
            assertThat(stops).as("a stop at %s", event.getSourceSection()).isNotEmpty();
            stops.removeFirst().accept(event);
        } catch (RuntimeException | AssertionError e) {
            failures.add(e);
        }
    }

    Breakpoint breakAt(int line) {
        return breakAt(file, line);
    }

    Breakpoint breakAt(Path in, int line) {
        return session.install(Breakpoint.newBuilder(in.toUri()).lineIs(line).build());
    }

    void expect(int line, Consumer<SuspendedEvent> action) {
        stops.add(event -> {
            assertThat(event.getSourceSection().getStartLine()).isEqualTo(line);
            action.accept(event);
        });
    }

    /** Gives what the script printed. */
    String run() throws IOException {
        try {
            context.eval(Source.newBuilder("gleba", file.toFile()).build());
        } finally {
            assertThat(failures).isEmpty();
            assertThat(stops).as("stops that never came").isEmpty();
        }
        return out.toString(StandardCharsets.UTF_8);
    }

    /** Like {@code name: a=1 b=2}, the innermost first. */
    static List<String> scopes(DebugStackFrame frame) {
        List<String> scopes = new ArrayList<>();
        for (DebugScope scope = frame.getScope(); scope != null; scope = scope.getParent()) {
            StringBuilder text = new StringBuilder(scope.getName()).append(':');
            for (DebugValue value : scope.getDeclaredValues()) {
                text.append(' ').append(value.getName()).append('=').append(value.toDisplayString());
            }
            scopes.add(text.toString());
        }
        return scopes;
    }

    static List<DebugStackFrame> frames(SuspendedEvent event) {
        List<DebugStackFrame> frames = new ArrayList<>();
        event.getStackFrames().forEach(frames::add);
        frames.removeIf(DebugStackFrame::isInternal);
        return frames;
    }

    static String eval(SuspendedEvent event, String code) {
        return event.getTopStackFrame().eval(code).toDisplayString();
    }

    @Override
    public void close() {
        session.close();
        context.close();
    }
}
