package org.gleba.language.builtins;

import java.util.Arrays;
import org.gleba.interop.backend.CallersContext;
import org.gleba.language.arrays.ArrayCalls;
import org.gleba.language.runtime.Closure;
import org.gleba.language.values.BoundMethod;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.ExactFunction;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Leased;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Values;

/**
 * Calls for a host that counts its references, as CPython does. A result comes with a {@link Lease}'s hold, which the
 * host drops when it has done, so that a temporary's memory does not wait for the collector.
 */
final class CountedCalls {
    private CountedCalls() {}

    /** Calls the first value, one of {@link HostSyntax}'s operations or any other function, with the rest. */
    static Object call(Object[] values) {
        CallersContext.keep();
        try {
            return count(values);
        } finally {
            CallersContext.restore();
        }
    }

    private static Object count(Object[] values) {
        Object[] arguments = Arrays.copyOfRange(values, 1, values.length);
        if (values[0] instanceof ExactFunction function && function.holdsResult()) {
            return function.call(arguments, GlebaValue.NO_NAMES);
        }
        boolean calls = values[0] instanceof ExactFunction function
                && function.name().equals(HostSyntax.CALL)
                && arguments.length > 0;
        boolean counts = calls ? counts(arguments[0]) : borrows(values[0], arguments);
        for (int i = 0; i < arguments.length; i++) {
            if (!counts || (arguments[i] instanceof BoundMethod && !(calls && i == 0))) {
                Lease.escape(arguments[i]);
            }
        }
        Object result = Values.call(values[0], arguments);
        if (!counts || (calls && result instanceof BoundMethod)) {
            return Lease.escape(result);
        } else if (!calls || !(arguments[0] instanceof Closure)) {
            // A script's function gives its result with a hold already.
            Lease.hold(holder(result));
        }
        return result;
    }

    static Object drop(Object[] values) {
        for (Object value : values) {
            Lease.drop(holder(value));
        }
        return Nil.VALUE;
    }

    private static Object holder(Object value) {
        return value instanceof BoundMethod method ? method.self() : value;
    }

    private static boolean counts(Object callee) {
        return callee instanceof Closure
                || (callee instanceof Builtin builtin && ArrayCalls.computes(builtin))
                || (callee instanceof GlebaValue own && own.conduct() != Conduct.UNKNOWN);
    }

    /** Whether it is an operator, a subscript or a member of a buffer, none of which keeps anything. */
    private static boolean borrows(Object operation, Object[] arguments) {
        if (!(operation instanceof ExactFunction function) || function.conduct() == Conduct.UNKNOWN) {
            return false;
        }
        boolean onBuffer = arguments.length > 0 && arguments[0] instanceof Leased;
        boolean reflected = arguments.length == 2 && arguments[0] instanceof Number && arguments[1] instanceof Leased;
        return reflected || (onBuffer && !"address".equals(arguments[arguments.length - 1]));
    }
}
