package org.gleba.language.python;

import com.oracle.truffle.api.TruffleContext;
import com.oracle.truffle.api.instrumentation.ContextsListener;
import com.oracle.truffle.api.instrumentation.TruffleInstrument;
import com.oracle.truffle.api.nodes.LanguageInfo;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Tells when Python has started in a context. Only an instrument can know that without starting it. */
@TruffleInstrument.Registration(
        id = PythonWatch.ID,
        name = "Gleba for Python",
        internal = true,
        services = PythonWatch.class)
public final class PythonWatch extends TruffleInstrument implements ContextsListener {
    static final String ID = "gleba-python";

    private final Set<TruffleContext> started = new HashSet<>();
    private final Map<TruffleContext, Runnable> waiting = new HashMap<>();

    @Override
    protected void onCreate(Env env) {
        env.registerService(this);
        env.getInstrumenter().attachContextsListener(this, true);
    }

    /** Runs the action at once if Python has started, and else on the thread that starts it. */
    void whenStarted(TruffleContext context, Runnable action) {
        synchronized (this) {
            if (!started.contains(context)) {
                waiting.put(context, action);
                return;
            }
        }
        action.run();
    }

    @Override
    public void onLanguageContextInitialized(TruffleContext context, LanguageInfo language) {
        if (!language.getId().equals(PythonPackage.LANGUAGE)) {
            return;
        }
        Runnable action;
        synchronized (this) {
            started.add(context);
            action = waiting.remove(context);
        }
        if (action != null) {
            action.run();
        }
    }

    @Override
    public synchronized void onContextClosed(TruffleContext context) {
        started.remove(context);
        waiting.remove(context);
    }

    @Override
    public void onContextCreated(TruffleContext context) {}

    @Override
    public void onLanguageContextCreated(TruffleContext context, LanguageInfo language) {}

    @Override
    public void onLanguageContextFinalized(TruffleContext context, LanguageInfo language) {}

    @Override
    public void onLanguageContextDisposed(TruffleContext context, LanguageInfo language) {}
}
