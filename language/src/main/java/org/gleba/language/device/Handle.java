package org.gleba.language.device;

import java.util.function.Consumer;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Nil;

/** A script's view of something that {@code interop} owns. Two are equal when they show the same thing. */
abstract class Handle extends GlebaValue {
    final Session session;

    Handle(Session session) {
        this.session = session;
    }

    abstract Object target();

    @Override
    public final boolean isEqualTo(Object other) {
        return other instanceof Handle handle && handle.target() == target();
    }

    @Override
    public final Object key() {
        return target();
    }

    /** A method that takes no arguments and gives nil. */
    static <T> Builtin action(Class<T> type, String name, String doc, Consumer<T> body) {
        return new Builtin(name, "", doc, arguments -> {
            body.accept(arguments.self(type));
            return Nil.VALUE;
        });
    }

    static Builtin closeMethod(String doc) {
        return action(GlebaValue.class, "close", doc, GlebaValue::close);
    }
}
