package org.gleba.spark;

import java.nio.file.Path;
import java.util.function.Function;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.resource.ResourceInformation;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskInterruptListener;
import org.jspecify.annotations.Nullable;

/**
 * A task's hold on an interpreter, from its first batch to its end. No other task has that one meanwhile, so it can be
 * stopped and closed. One that has failed or was stopped is in an unknown state, and is never used again.
 */
final class Loan {
    private final TaskContext task;
    private final Script script;
    private @Nullable Held held;
    private boolean running;
    private boolean damaged;
    private boolean ended;

    private record Held(SharedEngine.Purpose purpose, Interpreter interpreter) {}

    Loan(TaskContext task, Script script) {
        this.task = task;
        this.script = script;
        task.addTaskCompletionListener((TaskCompletionListener) _ -> end());
        task.addTaskInterruptListener((TaskInterruptListener) (_, _) -> stop());
    }

    <T> T use(Function<Interpreter, T> work) {
        Interpreter interpreter = enter();
        boolean done = false;
        try {
            T result = interpreter.run(_ -> {
                interpreter.load(script);
                return work.apply(interpreter);
            });
            done = true;
            return result;
        } catch (RuntimeException e) {
            throw explain(e, interpreter);
        } finally {
            leave(done);
        }
    }

    private Interpreter enter() {
        Held known = current();
        if (known == null) {
            // Outside the lock, which the thread that cancels tasks must not wait for.
            SharedEngine.Purpose purpose = new SharedEngine.Purpose(
                    script,
                    assignedDevice(),
                    Path.of(SparkFiles.getRootDirectory()).toAbsolutePath());
            known = new Held(purpose, SharedEngine.get().lend(purpose));
        }
        synchronized (this) {
            held = known;
            if (task.isInterrupted()) {
                throw killed();
            }
            running = true;
        }
        return known.interpreter();
    }

    private synchronized @Nullable Held current() {
        if (ended) {
            throw killed();
        }
        return held;
    }

    private synchronized void leave(boolean done) {
        running = false;
        damaged |= !done;
    }

    private String assignedDevice() {
        ResourceInformation gpus = task.resourcesJMap().get("gpu");
        return gpus == null || gpus.addresses().length == 0
                ? ""
                : SharedEngine.get().deviceAt(gpus.addresses()[0]);
    }

    private RuntimeException explain(RuntimeException failure, Interpreter interpreter) {
        if (task.isInterrupted()) {
            return killed();
        }
        if (failure instanceof GlebaSparkException error
                && error.kind().equals("device")
                && !SparkEnv.get().executorId().equals("driver")
                && interpreter.hasSpoiltCuda()) {
            // Spark reports a task with such a cause, and then replaces its executor, where every retry would fail.
            error.initCause(new InternalError("CUDA cannot be used again in this process"));
        }
        return failure;
    }

    private TaskKilledException killed() {
        return new TaskKilledException(task.getKillReason().getOrElse(() -> "the task has ended"));
    }

    /** Spark's own thread calls this, and closing waits for the script to stop. */
    private synchronized void stop() {
        if (running && held != null) {
            damaged = true;
            Thread.ofPlatform().daemon().name("gleba-stopper").start(held.interpreter()::close);
        }
    }

    /** Frees the task's memory, and gives the interpreter back. */
    void end() {
        Held last;
        boolean sound;
        synchronized (this) {
            ended = true;
            last = held;
            held = null;
            sound = !damaged && !running;
        }
        if (last == null) {
            return;
        }
        // Spark interrupts the thread of a task that it cancels, which would cut the cleaning short.
        boolean interrupted = Thread.interrupted();
        if (sound && last.interpreter().endTask()) {
            SharedEngine.get().keep(last.purpose(), last.interpreter());
        } else {
            SharedEngine.get().discard(last.interpreter());
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
