package org.gleba.stdlib.display;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.Nil;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;

/** What a host that runs Gleba has of its displays. */
public final class Displays {
    private Displays() {}

    /** Sends what the context's scripts show to a screen, instead of printing its text. */
    public static void attach(Context context, Screen screen) {
        within(context, 0, _ -> GlebaContext.current().setScreen(screen));
    }

    /** The value of a cell or of a line at the prompt. Reading a buffer can fail as an evaluation does. */
    public static Display of(Context context, Value value) {
        List<Display> result = new ArrayList<>();
        within(context, value, own -> result.add(Presenter.result(own)));
        return result.getFirst();
    }

    static void show(Display display) {
        GlebaContext context = GlebaContext.current();
        if (context.screen() instanceof Screen screen) {
            // What kernels have printed comes first.
            context.print("");
            screen.show(display);
        } else {
            context.print(display.text() + "\n");
        }
    }

    /** A call enters the context, unwraps the argument and turns errors into the polyglot API's. */
    private static void within(Context context, Object argument, Consumer<Object> action) {
        context.initialize("gleba");
        Builtin function = new Builtin("show", "value", "", arguments -> {
            action.accept(arguments.get(0));
            return Nil.VALUE;
        });
        context.asValue(function.promising(Conduct.READS)).executeVoid(argument);
    }
}
