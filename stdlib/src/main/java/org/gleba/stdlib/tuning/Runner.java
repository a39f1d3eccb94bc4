package org.gleba.stdlib.tuning;

import com.oracle.truffle.api.exception.AbstractTruffleException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.CallTimer;
import org.gleba.interop.gpu.Devices;
import org.gleba.interop.gpu.SavedContents;
import org.gleba.interop.gpu.WorkDigest;
import org.gleba.language.device.BufferValue;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.ErrorValue;
import org.gleba.language.values.ForeignErrors;
import org.gleba.language.values.GlebaException;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Lease;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** Runs configurations, each time on the buffers as they were at the start, and judges their results. */
final class Runner implements AutoCloseable {
    private static final Set<String> PASSED_OVER = Set.of("compile", "value", "memory", "assert");

    private final Request request;
    private final Devices devices;
    private final CallTimer timer;
    private final List<SavedContents> inputs = new ArrayList<>();
    private @Nullable Object wanted;

    Runner(Request request, Devices devices, CallTimer timer) {
        this.request = request;
        this.devices = devices;
        this.timer = timer;
    }

    /** Saves the buffers, and works out the reference. */
    void prepare() {
        Object reference = request.reference();
        Object maker = reference != null && Values.isCallable(reference) ? reference : Nil.VALUE;
        if (request.restore()) {
            save(ListValue.of(request.function(), request.space().contents(), maker));
        }
        if (reference != null) {
            Object value = maker == Nil.VALUE ? reference : Values.call(maker);
            // On the host, it is safe from the runs, which may write the very same buffer.
            Object nested = value instanceof GlebaValue own ? own.toNested() : null;
            wanted = nested == null ? value : nested;
        }
    }

    private void save(Object users) {
        try {
            for (BufferValue holder : new Fingerprint(users).buffers()) {
                inputs.add(new SavedContents(holder.buffer(), holder.stream()));
            }
        } catch (GlebaError e) {
            if (e.kind() != ErrorKind.MEMORY) {
                throw e;
            }
            throw new GlebaError(
                    ErrorKind.MEMORY,
                    "tune has no room for copies of the function's buffers",
                    "with restore: false it makes none");
        }
    }

    void restore() {
        inputs.forEach(SavedContents::restore);
    }

    double time(int position) {
        restore();
        MapValue configuration = request.space().configuration(position);
        return timer.time(() -> Lease.drop(Values.call(request.function(), configuration)));
    }

    /** Runs it once, raises an assert error if its result is wrong, and gives the digest of what it launched. */
    String verify(int position) {
        restore();
        WorkDigest work = new WorkDigest();
        Object result;
        Runnable stopObserving = devices.watchers().observeThisThread(work);
        try {
            result = Values.call(request.function(), request.space().configuration(position));
        } finally {
            stopObserving.run();
        }
        try {
            devices.settle();
            judge(position, result);
        } finally {
            Lease.drop(result);
        }
        return work.finish();
    }

    private void judge(int position, Object result) {
        if (wanted != null) {
            if (result == Nil.VALUE) {
                throw new GlebaError(
                        ErrorKind.TYPE,
                        "the function gives tune nothing to compare with the reference",
                        "return its result, or use check: instead");
            }
            Object compare =
                    Objects.requireNonNull(GlebaContext.current().builtins().member("assert_close"));
            Values.call(compare, result, wanted, request.rtol(), request.atol());
        }
        Object check = request.check();
        if (check != null) {
            Object verdict = Values.call(check, request.space().configuration(position), result);
            if (verdict != Nil.VALUE && !Values.truth(verdict)) {
                throw new GlebaError(ErrorKind.ASSERT, "the check failed");
            }
        }
    }

    /** Gives the trial that the steps give, or the failure that they meet. A mistake in the script is raised. */
    Trial attempt(Supplier<Trial> steps) {
        ErrorValue error;
        try {
            return steps.get();
        } catch (GlebaError e) {
            error = excuse(GlebaException.of(e, null));
        } catch (AbstractTruffleException e) {
            error = excuse(e);
        }
        try {
            devices.settle();
        } catch (GlebaError fault) {
            // What the failed run left behind must not be blamed on the next.
            excuse(GlebaException.of(fault, null));
        }
        return Trial.failed(error.kind(), error.message());
    }

    private static ErrorValue excuse(AbstractTruffleException thrown) {
        if (ForeignErrors.isCatchable(thrown)) {
            ErrorValue error = new ErrorValue(thrown);
            if (PASSED_OVER.contains(error.kind()) || (thrown instanceof GlebaException own && own.isKernelsFault())) {
                return error;
            }
        }
        throw thrown;
    }

    @Override
    public void close() {
        inputs.forEach(SavedContents::close);
    }
}
