package org.gleba.stdlib.capture;

import java.util.List;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.values.Builtin;
import org.jspecify.annotations.Nullable;

/** The built-in {@code capture}. */
public final class CaptureBuiltins implements BuiltinPart {
    private static final String HELP = """
            Calls the function, and saves its launches with their code, arguments and data for `gleba replay`.
              Each launch is waited for. If one faults, the file is written and the fault is raised.
              Array expressions, copies and graphs run, but are only listed in the file. It gives the function's result.""";

    @Override
    public List<String> names() {
        return List.of("capture");
    }

    @Override
    public @Nullable Object make(String name) {
        return name.equals("capture")
                ? new Builtin(
                        name,
                        "path, function",
                        HELP,
                        arguments -> CaptureCall.run(arguments.string(0), arguments.callable(1)))
                : null;
    }
}
