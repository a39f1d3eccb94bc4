package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;

/** A script on a thread of its own, which a test is about to stop. */
final class Running {
    /** Only a script that does not stop takes this long. */
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Context context;
    private final FutureTask<Boolean> task;
    private final Thread thread;

    private Running(Context context, String script) {
        this.context = context;
        task = new FutureTask<>(() -> context.eval("gleba", script).isNull());
        thread = Thread.ofPlatform().daemon().start(task);
    }

    /** Returns once the script is inside a Java method whose class and name, with a dot between, hold {@code place}. */
    static Running until(String place, Context context, String script) throws Exception {
        Running running = new Running(context, script);
        while (Arrays.stream(running.thread.getStackTrace())
                .noneMatch(frame -> (frame.getClassName() + "." + frame.getMethodName()).contains(place))) {
            if (running.task.isDone()) {
                running.task.get();
                throw new AssertionError("the script ended without reaching " + place);
            }
            Thread.sleep(2);
        }
        return running;
    }

    void interrupt() throws TimeoutException {
        context.interrupt(PATIENCE);
        PolyglotException failure = failure();
        assertThat(failure.isInterrupted()).as("interrupted: %s", failure).isTrue();
    }

    void cancel() {
        context.close(true);
        PolyglotException failure = failure();
        assertThat(failure.isCancelled()).as("cancelled: %s", failure).isTrue();
    }

    private PolyglotException failure() {
        ExecutionException failure =
                catchThrowableOfType(ExecutionException.class, () -> task.get(PATIENCE.toSeconds(), TimeUnit.SECONDS));
        assertThat(failure).as("the script's failure").hasCauseInstanceOf(PolyglotException.class);
        return (PolyglotException) failure.getCause();
    }
}
