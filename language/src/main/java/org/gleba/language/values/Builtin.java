package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import org.jspecify.annotations.Nullable;

/**
 * A function or method that is written in Java.
 *
 * <p>Its parameters are declared as {@code help} shows them: in {@code "shape, dtype = f32, *, memory = nil"} the
 * first is required, the second optional, and the third can only be named. {@code "*values"} takes all the remaining
 * positional arguments. A default is only for show, and holds no comma: the body sees that the argument is absent.
 */
public final class Builtin extends GlebaValue {
    private final Signature signature;
    private final String doc;
    private final Body body;
    private final @Nullable Shortcut shortcut;
    private Conduct conduct = Conduct.UNKNOWN;

    /** Runs behind a compilation boundary. */
    public interface Body {
        Object run(Arguments arguments);
    }

    /** The common cases of a call without named arguments, in code that is compiled into the caller. */
    public interface Shortcut {
        /** Null leaves the call to the body. */
        @Nullable
        Object tryRun(Object self, Object[] arguments);
    }

    public Builtin(String name, String parameters, String doc, Body body) {
        this(name, parameters, doc, body, null);
    }

    public Builtin(String name, String parameters, String doc, Body body, @Nullable Shortcut shortcut) {
        this(Signature.parse(name, parameters), doc, body, shortcut);
    }

    public Builtin(Signature signature, String doc, Body body, @Nullable Shortcut shortcut) {
        this.signature = signature;
        this.doc = doc;
        this.body = body;
        this.shortcut = shortcut;
    }

    /** For the code that has just made this. */
    public Builtin promising(Conduct promise) {
        conduct = promise;
        return this;
    }

    @Override
    public Conduct conduct() {
        return conduct;
    }

    public String name() {
        return signature.function();
    }

    public Signature signature() {
        return signature;
    }

    public @Nullable Shortcut shortcut() {
        return shortcut;
    }

    /** {@code self} is a method's receiver, or nil. The arguments are in the parameters' order. */
    @TruffleBoundary
    public Object run(Object self, @Nullable Object[] arranged) {
        return body.run(new Arguments(signature, self, arranged));
    }

    @TruffleBoundary
    public Object callOn(Object self, Object[] arguments, String[] names) {
        return run(self, Signature.arrange(signature.plan(arguments.length, names), arguments, names.length, 0));
    }

    @Override
    public Object call(Object[] arguments, String[] names) {
        Object onBuffers = Leased.intercept(this, arguments, names);
        return onBuffers != null ? onBuffers : callOn(Nil.VALUE, arguments, names);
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
        return "<fn " + name() + ">";
    }

    @Override
    public String help() {
        return signature + "\n  " + doc;
    }

    @Override
    public Signature parameters() {
        return signature;
    }
}
