package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Bind;
import com.oracle.truffle.api.dsl.Cached;
import com.oracle.truffle.api.dsl.GenerateInline;
import com.oracle.truffle.api.dsl.GenerateUncached;
import com.oracle.truffle.api.dsl.Specialization;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.library.CachedLibrary;
import com.oracle.truffle.api.nodes.EncapsulatingNodeReference;
import com.oracle.truffle.api.nodes.Node;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** A host's call: it adopts the arguments, and takes a last object or map for the named ones. */
@GenerateUncached
@GenerateInline(false)
public abstract class HostCallNode extends Node {
    abstract Object execute(GlebaValue callee, Object[] arguments);

    @Specialization
    static Object call(
            GlebaValue callee,
            Object[] arguments,
            @Bind Node node,
            @CachedLibrary(limit = "3") InteropLibrary scalars,
            @Cached OptionsNode reader,
            @Cached(value = "mayBeJavaScripts($node)", uncached = "true", neverDefault = false)
                    boolean mayBeJavaScripts) {
        // What is called from behind the boundary learns its caller's place from this.
        EncapsulatingNodeReference encapsulating = EncapsulatingNodeReference.getCurrent();
        Node outer = node.isAdoptable() ? encapsulating.set(node) : encapsulating.get();
        try {
            Object[] own = new Object[arguments.length];
            for (int i = 0; i < own.length; i++) {
                Object value = arguments[i];
                Object common = HostScalars.ifCommon(value);
                if (common == null) {
                    own[i] = HostScalars.adopt(value, scalars);
                } else {
                    own[i] = mayBeJavaScripts ? HostScalars.fromCaller(value, node) : common;
                }
            }
            Options options = mayEndInOptions(callee, own) ? reader.execute(own[own.length - 1]) : null;
            return finish(callee, own, options);
        } catch (GlebaError | StackOverflowError | OutOfMemoryError e) {
            throw GlebaException.of(e, node.isAdoptable() ? node : outer);
        } finally {
            encapsulating.set(outer);
        }
    }

    /** A call site never changes its language, so other hosts' floats need no second look. */
    static boolean mayBeJavaScripts(Node site) {
        return HostScalars.isCalledByJavaScript(site);
    }

    private static boolean mayEndInOptions(GlebaValue callee, Object[] arguments) {
        if (arguments.length == 0 || callee instanceof ExactFunction) {
            return false;
        }
        Object last = arguments[arguments.length - 1];
        return (last instanceof MapValue || Foreign.is(last)) && arguments.length > requiredCount(callee);
    }

    @TruffleBoundary
    private static int requiredCount(GlebaValue callee) {
        Signature signature = callee.parameters();
        return signature == null ? 0 : signature.requiredCount();
    }

    @TruffleBoundary(transferToInterpreterOnException = false)
    private static Object finish(GlebaValue callee, Object[] arguments, @Nullable Options options) {
        if (callee instanceof ExactFunction exact && exact.holdsResult()) {
            return callee.call(arguments, GlebaValue.NO_NAMES);
        } else if (options == null || !options.areFor(callee, arguments.length - 1)) {
            return Lease.escape(callee.call(arguments, GlebaValue.NO_NAMES));
        }
        return Lease.escape(callee.call(options.replaceLast(arguments), options.names));
    }
}
