package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import org.gleba.language.arrays.ArrayCalls;
import org.gleba.language.arrays.Deferred;
import org.gleba.language.runtime.Closure;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.BoundMethod;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Leased;
import org.gleba.language.values.Numbers;
import org.jspecify.annotations.Nullable;

/** {@code callee(arguments)}. */
final class CallNode extends FusingNode {
    private final String[] names;
    private final Fusion fusion;
    private final boolean callsMember;

    @Child
    private ExpressionNode callee;

    @Children
    private final ExpressionNode[] arguments;

    @Child
    private DispatchNode dispatch;

    @CompilationFinal
    private boolean metBuffers;

    CallNode(Span span, ExpressionNode callee, ExpressionNode[] arguments, String[] names, Fusion fusion) {
        super(span);
        this.callee = callee;
        this.callsMember = callee instanceof MemberNode;
        this.arguments = arguments;
        this.names = names;
        this.fusion = fusion;
        this.dispatch = DispatchNodeGen.create(arguments.length, names);
    }

    @Override
    Object execute(VirtualFrame frame) {
        Object function = callee.execute(frame);
        Object[] values = executeAll(frame, arguments);
        try {
            if (function instanceof Closure) {
                if (fusion.isUsed()) {
                    fusion.computeAll(frame);
                    settle(values);
                }
                return dispatch.execute(function, values);
            }
            boolean takesBuffers = takesBuffers(function, values);
            Object fused = takesBuffers ? fuse(function, values) : null;
            if (fused != null) {
                return offer(frame, fused);
            }
            if (fusion.hasWaiting(frame) && mayChangeBuffers(function, values)) {
                fusion.computeAll(frame);
            }
            if (takesBuffers) {
                settle(values);
            }
            Object result = dispatch.execute(function, values);
            return takesBuffers || result instanceof Leased ? account(function, values, result) : result;
        } catch (RuntimeException | VirtualMachineError e) {
            throw fail(e);
        }
    }

    @ExplodeLoop
    private boolean takesBuffers(Object function, Object[] values) {
        boolean found = function instanceof BoundMethod method && method.self() instanceof Leased;
        for (int i = 0; i < arguments.length; i++) {
            found |= values[i] instanceof Leased;
        }
        if (!found) {
            return false;
        } else if (!metBuffers) {
            CompilerDirectives.transferToInterpreterAndInvalidate();
            metBuffers = true;
        }
        return true;
    }

    @ExplodeLoop
    private void settle(Object[] values) {
        for (int i = 0; i < arguments.length; i++) {
            if (values[i] instanceof Deferred) {
                values[i] = Deferred.settle(values[i]);
            }
        }
    }

    @TruffleBoundary
    private @Nullable Object fuse(Object function, Object[] values) {
        Object result = ArrayCalls.call(site(), function, values, names);
        return result == null ? null : finish(function, values, result);
    }

    /** A built-in function that is given only numbers has no way to a buffer. */
    @TruffleBoundary
    private static boolean mayChangeBuffers(Object function, Object[] values) {
        boolean numbers = function instanceof Builtin;
        for (Object value : values) {
            numbers &= Numbers.of(value) != null;
        }
        return !numbers && conductOf(function) != Conduct.READS;
    }

    private static Conduct conductOf(Object function) {
        return function instanceof GlebaValue own ? own.conduct() : Conduct.UNKNOWN;
    }

    @TruffleBoundary
    private Object account(Object function, Object[] values, Object result) {
        return conductOf(function) == Conduct.UNKNOWN ? Lease.escape(result) : finish(function, values, result);
    }

    /** Ends a call that has kept nothing. */
    private Object finish(Object function, Object[] values, Object result) {
        Object value = deliver(result);
        Lease.dropAll(values);
        if (callsMember && function instanceof BoundMethod method) {
            Lease.drop(method.self());
        }
        return value;
    }
}
