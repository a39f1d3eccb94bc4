package org.gleba.language.runtime;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.source.Source;
import org.gleba.interop.backend.Doorbell;
import org.gleba.interop.backend.Supervisor;
import org.gleba.language.values.ForeignErrors;
import org.gleba.language.values.GlebaException;
import org.jspecify.annotations.Nullable;

/** Brings an embedder's interruption, cancellation and statement limit to kernels, waits and built-in functions. */
public final class Supervision implements Supervisor {
    private final Doorbell doorbell = new Doorbell();
    private volatile @Nullable StatementMeter meter;

    /** Whether something that was thrown is the embedder's stopping the script, which the script must not outlive. */
    @TruffleBoundary
    public static boolean isStop(Throwable thrown) {
        if (thrown instanceof AbstractTruffleException guest) {
            return !(guest instanceof GlebaException) && !ForeignErrors.isCatchable(guest);
        }
        // Truffle cancels and exits with errors of its own.
        return thrown instanceof Error && !(thrown instanceof VirtualMachineError);
    }

    /** Metering starts with the first source that a statement limit applies to. */
    public void consider(TruffleLanguage<?> language, Source source) {
        if (meter == null) {
            StatementMeter candidate = new StatementMeter(language, source);
            if (candidate.isCounted()) {
                meter = candidate;
            }
        }
    }

    @Override
    public void poll() {
        TruffleSafepoint.poll(null);
    }

    @Override
    public Doorbell doorbell() {
        return doorbell;
    }

    @Override
    public boolean isMetering() {
        return meter != null;
    }

    @Override
    public void charge() {
        StatementMeter current = meter;
        if (current != null) {
            current.count();
        }
    }
}
