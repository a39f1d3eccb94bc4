package org.gleba.stdlib.display;

import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** {@link Displays} for a host that is not written in Java. A display reaches it as a map by MIME type. */
final class HostDisplays {
    private HostDisplays() {}

    static @Nullable Builtin make(String name) {
        return switch (name) {
            case "show_with" -> new Builtin(name, "f", "", HostDisplays::showWith);
            case "bundle" -> new Builtin(name, "value", "", arguments -> bundle(Presenter.result(arguments.get(0))));
            default -> null;
        };
    }

    private static Object showWith(Arguments arguments) {
        Object function = arguments.get(0);
        Screen screen = display -> Values.call(function, bundle(display));
        GlebaContext.current().setScreen(screen);
        return Nil.VALUE;
    }

    private static MapValue bundle(Display display) {
        MapValue bundle = new MapValue();
        display.bundle().forEach(bundle::put);
        return bundle;
    }
}
