package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.TruffleLanguage.ContextReference;
import com.oracle.truffle.api.TruffleSafepoint;
import org.gleba.interop.backend.Supervisor;

/** Lets an interruption or a statement limit stop a built-in function that loops. */
public final class Steps {
    private Steps() {}

    /** A context, which values cannot depend on. */
    public interface Supervised {
        Supervisor supervisor();
    }

    /** A loop calls this in each round, with the number of rounds so far. */
    public static void take(long done) {
        TruffleSafepoint.poll(null);
        if (done % Supervisor.STEPS_PER_CHARGE == Supervisor.STEPS_PER_CHARGE - 1) {
            charge();
        }
    }

    @TruffleBoundary
    @SuppressWarnings("unchecked")
    private static void charge() {
        ContextReference.create((Class<TruffleLanguage<Supervised>>) LanguageClass.VALUE)
                .get(null)
                .supervisor()
                .charge();
    }
}
