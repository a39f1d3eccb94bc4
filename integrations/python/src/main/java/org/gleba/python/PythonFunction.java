package org.gleba.python;

import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/** Whatever Python can call. */
final class PythonFunction extends PythonObject implements ProxyExecutable {
    PythonFunction(Python python, long number) {
        super(python, number);
    }

    @Override
    public @Nullable Object execute(Value... arguments) {
        return run("call", (Object[]) arguments).getFirst();
    }
}
