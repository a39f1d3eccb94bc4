package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.dsl.Cached;
import com.oracle.truffle.api.dsl.Specialization;
import com.oracle.truffle.api.nodes.DirectCallNode;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.profiles.BranchProfile;
import org.gleba.language.runtime.Closure;
import org.gleba.language.values.BoundMethod;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Signature;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** Calls a value. For each callee that a call site sees, it matches arguments to parameters once. */
@SuppressWarnings("truffle-inlining")
abstract class DispatchNode extends Node {
    private final int count;
    private final String[] names;

    DispatchNode(int count, String[] names) {
        this.count = count;
        this.names = names;
    }

    abstract Object execute(Object callee, Object[] arguments);

    @Specialization(guards = "callee.code() == code", limit = "3")
    Object closure(
            Closure callee,
            Object[] arguments,
            @Cached("callee.code()") Closure.Code code,
            @Cached(value = "plan(code.signature())", dimensions = 1) int[] plan,
            @Cached("create(code.root().getCallTarget())") DirectCallNode call) {
        return call.call(callee.frameArguments(plan, arguments));
    }

    @Specialization(guards = "callee == site.builtin", limit = "3")
    Object builtin(Builtin callee, Object[] arguments, @Cached("site(callee)") BuiltinSite site) {
        return site.call(Nil.VALUE, arguments);
    }

    @Specialization(guards = "callee.builtin() == site.builtin", limit = "3")
    Object method(BoundMethod callee, Object[] arguments, @Cached("site(callee.builtin())") BuiltinSite site) {
        return site.call(callee.self(), arguments);
    }

    @Specialization(guards = "!isCached(callee)")
    Object value(Object callee, Object[] arguments) {
        return Values.callNamed(callee, arguments, names);
    }

    static boolean isCached(Object callee) {
        return callee instanceof Closure || callee instanceof Builtin || callee instanceof BoundMethod;
    }

    @Specialization(replaces = {"closure", "builtin", "method"})
    Object any(Object callee, Object[] arguments) {
        return callee instanceof Closure closure
                ? closure.callHolding(arguments, names)
                : Values.callNamed(callee, arguments, names);
    }

    final int[] plan(Signature signature) {
        return signature.plan(count, names);
    }

    final BuiltinSite site(Builtin builtin) {
        return new BuiltinSite(builtin, plan(builtin.signature()), names.length);
    }

    /** One built-in at one call site. */
    static final class BuiltinSite {
        final Builtin builtin;

        @CompilationFinal(dimensions = 1)
        private final int[] plan;

        private final int namedCount;
        private final Builtin.@Nullable Shortcut shortcut;
        private final BranchProfile longWay = BranchProfile.create();

        BuiltinSite(Builtin builtin, int[] plan, int namedCount) {
            this.builtin = builtin;
            this.plan = plan;
            this.namedCount = namedCount;
            this.shortcut = namedCount == 0 ? builtin.shortcut() : null;
        }

        Object call(Object self, Object[] arguments) {
            Object result = shortcut == null ? null : shortcut.tryRun(self, arguments);
            if (result != null) {
                return result;
            }
            longWay.enter();
            return builtin.run(self, Signature.arrange(plan, arguments, namedCount, 0));
        }
    }
}
