package org.gleba.repl.session;

import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.GlebaValue;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * Live top-level values, and the evaluation of one piece of code after another among them: what the REPL, notebooks
 * and the Jupyter kernel share. Any thread may call it; the code itself runs on a thread of the session's own.
 */
public final class Session implements AutoCloseable {
    /** How deep a script can recurse depends on this. */
    public static final long STACK_BYTES = 32L << 20;

    private final Supplier<Context.Builder> contexts;
    private final Worker worker = new Worker();
    private final List<Consumer<Context>> starters = new CopyOnWriteArrayList<>();
    private final HeapReserve reserve = new HeapReserve();
    private volatile @Nullable Workspace workspace;

    /** Returns at once: the context starts in the background, and loads no driver. */
    public Session(Supplier<Context.Builder> contexts) {
        this.contexts = contexts;
        inBackground(this::workspace);
    }

    private void inBackground(Runnable job) {
        worker.begin(() -> {
            try {
                job.run();
            } catch (RuntimeException _) {
                // The first evaluation starts afresh, and reports the same failure.
                workspace = null;
            }
        });
    }

    private Workspace workspace() {
        Workspace current = workspace;
        if (current == null) {
            current = new Workspace(contexts.get());
            for (Consumer<Context> starter : starters) {
                starter.accept(current.context());
            }
            workspace = current;
        }
        return current;
    }

    /** Has {@code starter} prepare the context before the next evaluation, and each new one after a reset. */
    public void onStart(Consumer<Context> starter) {
        inBackground(() -> {
            starters.add(starter);
            Workspace current = workspace;
            if (current != null) {
                starter.accept(current.context());
            }
        });
    }

    /** Whether the context is there, so that a question about names is answered at once. */
    public boolean isStarted() {
        return workspace != null;
    }

    /** Never throws. A result becomes {@code _}. {@code name} is what errors call the code. */
    public Outcome evaluate(Language language, String name, String code) {
        return evaluate(language, name, code, null);
    }

    /** Imports are relative to {@code file}. */
    public Outcome evaluate(Language language, String name, String code, @Nullable File file) {
        try {
            return worker.run(() -> timed(language, new Input(name, code, file)));
        } catch (SessionException failed) {
            return new Outcome(null, failed.failure(), Duration.ZERO);
        }
    }

    private Outcome timed(Language language, Input input) {
        Workspace space = workspace();
        Evaluator evaluator = space.evaluator(language);
        reserve.take();
        Value value = null;
        Failure failure = null;
        long start = System.nanoTime();
        try {
            value = worker.run(() -> worker.interruptibly(space.context(), () -> reserve.guard(evaluator, input)));
        } catch (SessionException failed) {
            failure = failed.failure();
        }
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        Value result = value == null || value.isNull() ? null : value;
        space.share(result);
        return new Outcome(result, failure, time);
    }

    /**
     * Works with the context or its values, on the session's thread.
     *
     * @throws SessionException if the work fails or is interrupted
     */
    public <T extends @Nullable Object> T call(Function<Context, T> work) {
        return worker.run(() -> {
            Context context = workspace().context();
            return worker.interruptibly(context, () -> work.apply(context));
        });
    }

    /** Binds a top-level name in every language. */
    public void define(String name, Object value) {
        worker.run(() -> {
            workspace().define(name, value);
            return name;
        });
    }

    /**
     * A result as plain text, as the language of the latest evaluation writes it.
     *
     * @throws SessionException as {@link #call} does
     */
    public String describe(Value value) {
        return call(_ -> workspace().describe(value));
    }

    /** Whether a result is one of Gleba's own values, such as a buffer, whichever language gave it. */
    public boolean isGlebas(Value value) {
        return call(context -> {
            Builtin test = new Builtin("is_own", "value", "", given -> given.get(0) instanceof GlebaValue);
            return value.hasMembers() && context.asValue(test).execute(value).asBoolean();
        });
    }

    /** Stops what is running, if anything is, and returns at once. */
    public void interrupt() {
        worker.interrupt();
    }

    /** Forgets every name and frees every device's memory. */
    public void reset() {
        discard();
        inBackground(this::workspace);
    }

    private void discard() {
        worker.run(() -> {
            Workspace old = workspace;
            workspace = null;
            if (old != null) {
                old.close();
            }
            return true;
        });
    }

    public Completeness completeness(Language language, String code) {
        return worker.run(() -> Continuation.completeness(language, code));
    }

    /** The blanks that a line after {@code code} starts with. */
    public String indentation(Language language, String code) {
        return Continuation.indentation(language, code);
    }

    /** Loads, in the background, all that the first completion would otherwise wait for. */
    public void prepareCompletion() {
        worker.begin(() -> {
            if (isStarted()) {
                complete(Language.GLEBA, "", 0);
                complete(Language.GLEBA, "zeros(", "zeros(".length());
            }
        });
    }

    /** Runs none of the user's code, and loads no driver. */
    public Completions complete(Language language, String code, int cursor) {
        Cursor at = new Cursor(language, code, cursor);
        return worker.run(() -> new Completer(workspace().names(language)).complete(at));
    }

    /** About the name at the cursor, or else the call around it. */
    public @Nullable Inspection inspect(Language language, String code, int cursor) {
        Cursor at = new Cursor(language, code, cursor);
        return worker.run(() -> new Completer(workspace().names(language)).inspect(at));
    }

    /** About the call whose arguments the cursor is in. */
    public @Nullable Inspection inspectCall(Language language, String code, int cursor) {
        Cursor.Call call = new Cursor(language, code, cursor).call();
        return call == null
                ? null
                : worker.run(() -> workspace().names(language).inspect(call.callee()));
    }

    @Override
    public void close() {
        interrupt();
        discard();
        worker.close();
    }
}
