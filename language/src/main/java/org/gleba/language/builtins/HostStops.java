package org.gleba.language.builtins;

import com.oracle.truffle.api.ThreadLocalAction;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.interop.ExceptionType;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.Values;

/** Lets a host stop one thread's script. CPython needs that, as it runs signal handlers only on its main thread. */
final class HostStops {
    private HostStops() {}

    /** No script can catch it. */
    @ExportLibrary(InteropLibrary.class)
    static final class Stop extends AbstractTruffleException {
        Stop() {
            super("the host stopped the script");
        }

        @ExportMessage
        ExceptionType getExceptionType() {
            return ExceptionType.INTERRUPT;
        }
    }

    /**
     * A Java function that any thread may call. It has the thread that it is given call {@code visitor} as soon as it
     * can, and then go on, unless that throws a {@link Stop}.
     */
    static Object visitation(Object visitor) {
        GlebaContext context = GlebaContext.current();
        ThreadLocalAction visit = new ThreadLocalAction(true, false) {
            @Override
            protected void perform(Access access) {
                Values.call(visitor, new Object[0]);
            }
        };
        Function<Thread, Future<Void>> request = thread -> {
            Future<Void> done = context.env().submitThreadLocal(new Thread[] {thread}, visit);
            context.supervisor().doorbell().ring(thread);
            return done;
        };
        return context.env().asGuestValue(request);
    }
}
