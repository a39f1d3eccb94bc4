package org.gleba.language.runtime;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.nodes.RootNode;
import java.util.List;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Places;
import org.gleba.language.values.Signature;
import org.jspecify.annotations.Nullable;

/** A function that a script wrote. Its call target takes the closure, and then an argument or null for each parameter. */
public final class Closure extends GlebaValue implements Written {
    private final Code code;
    private final CapturedScope scope;

    /** What all the closures of one {@code fn} share. */
    public record Code(Expr.Function syntax, Signature signature, RootNode root) {}

    public Closure(Code code, CapturedScope scope) {
        this.code = code;
        this.scope = scope;
    }

    public Code code() {
        return code;
    }

    public CapturedScope scope() {
        return scope;
    }

    /** The call target's arguments. */
    public @Nullable Object[] frameArguments(int[] plan, Object[] arguments) {
        @Nullable Object[] arranged = Signature.arrange(plan, arguments, 0, 1);
        arranged[0] = this;
        return arranged;
    }

    @Override
    public Object call(Object[] arguments, String[] names) {
        for (Object argument : arguments) {
            Lease.share(argument);
        }
        return callHolding(arguments, names);
    }

    /** The parameters take over the arguments' holds. */
    @TruffleBoundary
    public Object callHolding(Object[] arguments, String[] names) {
        return code.root.getCallTarget().call(frameArguments(code.signature.plan(arguments.length, names), arguments));
    }

    @Override
    public boolean isCallable() {
        return true;
    }

    @Override
    public String typeName() {
        return "function";
    }

    @Override
    public String repr() {
        return code.syntax.name() == null ? "<fn>" : "<fn " + code.syntax.name() + ">";
    }

    @Override
    public String help() {
        return code.signature + "\n  Written at " + Places.label(code.syntax.span()) + ".";
    }

    @Override
    public Signature parameters() {
        return code.signature;
    }

    @Override
    public String sourceKey() {
        return code.syntax.span().text();
    }

    @Override
    public List<Binding> bindings() {
        return scope.bindings(code.syntax.parameters(), code.syntax.body());
    }

    @Override
    public Span definition() {
        return code.syntax.span();
    }
}
