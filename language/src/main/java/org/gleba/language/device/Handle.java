package org.gleba.language.device;

import java.util.function.Consumer;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Nil;

/** A script's view of something that {@code interop} owns. Two are equal when they show the same thing. */
public abstract class Handle extends GlebaValue {
    protected final Session session;

    protected Handle(Session session) {
        this.session = session;
    }

    protected abstract Object target();

    @Override
    public final boolean isEqualTo(Object other) {
        return other instanceof Handle handle && handle.target() == target();
    }

    @Override
    public final Object key() {
        return target();
    }

    /** A method that takes no arguments and gives nil. */
    public static <T> Builtin action(Class<T> type, String name, String doc, Consumer<T> body) {
        return new Builtin(name, "", doc, arguments -> {
            body.accept(arguments.self(type));
            return Nil.VALUE;
        });
    }

    public static Builtin closeMethod(String doc) {
        return action(GlebaValue.class, "close", doc, GlebaValue::close);
    }
}
