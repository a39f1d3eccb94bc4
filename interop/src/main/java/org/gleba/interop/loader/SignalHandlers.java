package org.gleba.interop.loader;

import java.lang.foreign.Arena;

/** A copy of some of the process's signal handlers, to put back after a native library has installed its own. */
public final class SignalHandlers {
    /** Room for a {@code struct sigaction}, which starts with the handler. */
    private static final int SLOTS_EACH = 32;

    private final int[] signals;
    /** One for each signal, and then one for the handler of the moment. */
    private final Slots saved;

    /** Windows has no such handlers, so there it copies none. */
    public SignalHandlers(int... wanted) {
        signals = Host.current().family() == Host.Family.WINDOWS ? new int[0] : wanted.clone();
        saved = new Slots(Arena.ofAuto(), (signals.length + 1) * SLOTS_EACH);
        for (int i = 0; i < signals.length; i++) {
            Libc.sigaction(signals[i], 0, saved.address(i * SLOTS_EACH));
        }
    }

    /** Puts back those that are another function now, and says whether there were any. */
    public boolean restoreChanged() {
        int now = signals.length * SLOTS_EACH;
        boolean changed = false;
        for (int i = 0; i < signals.length; i++) {
            if (Libc.sigaction(signals[i], 0, saved.address(now)) && saved.get(now) != saved.get(i * SLOTS_EACH)) {
                Libc.sigaction(signals[i], saved.address(i * SLOTS_EACH), 0);
                changed = true;
            }
        }
        return changed;
    }

    /** Also mends a handler that is the same function, but has lost its flags. */
    public void restoreAll() {
        for (int i = 0; i < signals.length; i++) {
            Libc.sigaction(signals[i], saved.address(i * SLOTS_EACH), 0);
        }
    }
}
