package org.gleba.language.values;

import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.TruffleLanguage.ContextReference;
import org.gleba.interop.error.DeviceLost;
import org.gleba.interop.error.GlebaError;

/** What a context knows about a driver's failure. It is an interface so that errors need not depend on contexts. */
public interface DriverErrors {
    GlebaError explain(DeviceLost failure);

    /** Asks the context that this thread has entered. */
    @SuppressWarnings("unchecked")
    static GlebaError explainHere(DeviceLost failure) {
        return ContextReference.create((Class<TruffleLanguage<DriverErrors>>) LanguageClass.VALUE)
                .get(null)
                .explain(failure);
    }
}
