package org.gleba.language.profile;

import com.oracle.truffle.api.instrumentation.Instrumenter;
import com.oracle.truffle.api.instrumentation.TruffleInstrument;

/** Gives a profile the means to follow statements, which only an instrument has. Until then they cost nothing. */
@TruffleInstrument.Registration(
        id = LineWatch.ID,
        name = "Gleba's profiles",
        internal = true,
        services = Instrumenter.class)
public final class LineWatch extends TruffleInstrument {
    static final String ID = "gleba-lines";

    @Override
    protected void onCreate(Env env) {
        env.registerService(env.getInstrumenter());
    }
}
