package org.gleba.stdlib.display;

import java.util.ArrayList;
import java.util.List;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;

/** What a host that runs Gleba has of its displays. */
public final class Displays {
    private static final String LANGUAGE = "gleba";

    private Displays() {}

    /** Sends what the context's scripts show to a screen, instead of printing its text. */
    public static void attach(Context context, Screen screen) {
        context.initialize(LANGUAGE);
        context.enter();
        try {
            GlebaContext.current().setScreen(screen);
        } finally {
            context.leave();
        }
    }

    /** The value of a cell or of a line at the prompt. Reading a buffer can fail as an evaluation does. */
    public static Display of(Context context, Value value) {
        List<Display> result = new ArrayList<>();
        // A call enters the context, unwraps the value and turns errors into the polyglot API's.
        Builtin function =
                new Builtin("show", "value", "", arguments -> result.add(Presenter.result(arguments.get(0))));
        context.initialize(LANGUAGE);
        context.asValue(function.promising(Conduct.READS)).executeVoid(value);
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
}
