package org.gleba.spark;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.gleba.embed.DeviceBuffer;
import org.gleba.embed.Gleba;
import org.gleba.embed.GlebaException;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** One polyglot context, with a script's top-level values and its compiled kernels. It serves one task at a time. */
final class Interpreter implements AutoCloseable {
    static final String LANGUAGE = "gleba";

    private final Gleba gleba;
    /** Taken before any script runs, since one may give {@code gleba} or {@code context} a meaning of its own. */
    private final Value builtins;

    private final Value support;
    private final Value newMap;
    private final Value slice;
    private @Nullable BatchMemory memory;

    Interpreter(Context context) {
        gleba = Gleba.on(context);
        builtins = gleba.eval("gleba");
        support = builtins.invokeMember("$batches");
        newMap = gleba.eval("fn() { return {} }");
        slice = gleba.eval("fn(b, from, to) => b[from:to]");
    }

    /** Does some work, whose errors come out in a form that can reach the driver. */
    <T> T run(Function<Interpreter, T> work) {
        try {
            return work.apply(this);
        } catch (PolyglotException e) {
            throw GlebaSparkException.of(e);
        } catch (GlebaException e) {
            throw e.getCause() instanceof PolyglotException cause
                    ? GlebaSparkException.of(cause)
                    : new GlebaSparkException(e.kind(), String.valueOf(e.getMessage()));
        }
    }

    /** Runs none of the script, whose top level may need a device that only executors have. */
    void check(Call call) {
        List<String> arguments = new ArrayList<>(List.of(call.script().text(), call.function()));
        arguments.addAll(call.arguments().keySet());
        run(_ -> {
            gleba.context().parse(call.script().toSource());
            return support.invokeMember("check_call", arguments.toArray());
        });
    }

    /** Runs the script's top level, unless that has been done. */
    void load(Script script) {
        if (memory == null) {
            gleba.context().eval(script.toSource());
            memory = new BatchMemory(gleba, support, builtins.invokeMember("context"));
        }
    }

    BatchMemory memory() {
        return Objects.requireNonNull(memory);
    }

    /** Waits, so that a kernel's fault is raised even if the result does not depend on it. */
    Value call(Call call, Value batch) {
        Value result = gleba.call(call.function(), call.arguments(), batch);
        gleba.sync();
        return result;
    }

    /** Frees a task's memory. False if the device has failed meanwhile, as by another task's kernel. */
    boolean endTask() {
        try {
            if (memory != null) {
                memory.endTask();
            }
            return true;
        } catch (PolyglotException _) {
            return false;
        }
    }

    Value newMap() {
        return newMap.execute();
    }

    DeviceBuffer slice(DeviceBuffer buffer, long from, long to) {
        return gleba.asBuffer(slice.execute(buffer.value(), from, to));
    }

    Value eval(String source) {
        return gleba.eval(source);
    }

    /** Whether a kernel's fault has made CUDA useless, which lasts as long as the process. */
    boolean hasSpoiltCuda() {
        try {
            if (builtins.invokeMember("device").getMember("kind").asString().equals("cuda")) {
                run(_ -> builtins.invokeMember("context").invokeMember("sync"));
            }
            return false;
        } catch (PolyglotException _) {
            // There is no such device.
            return false;
        } catch (GlebaSparkException e) {
            return e.kind().equals("device");
        }
    }

    /** Stops whatever runs, and frees all device memory. Any thread may call it, and more than once. */
    @Override
    public void close() {
        gleba.context().close(true);
    }
}
