package org.gleba.repl.session;

import org.gleba.language.runtime.GlebaContext;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;

/** GraalPy in a session. It is given no options, as naming one loads thousands of its classes at every start. */
final class PythonGuest extends Guest {
    /** Runs the helper in a module of its own, which leaves nothing in {@code __main__}. */
    private static final String LOADER = "lambda code: (lambda module:"
            + " exec(compile(code, '<gleba>', 'exec'), vars(module)) or module)(type(__import__('sys'))('session'))";

    PythonGuest(Context context, GlebaContext gleba) {
        super(context, gleba, context.eval(Language.PYTHON.id(), LOADER).execute(resource("session.py")));
    }

    @Override
    public Value evaluate(Input input) {
        Value ending = ask("run", input.code(), input.name());
        if (ending.getArraySize() > 1) {
            String kind = ending.getArrayElement(0).asString();
            String message = ending.getArrayElement(1).asString();
            throw new SessionException(
                    kind.equals("SystemExit")
                            ? Failure.exit(message.isEmpty() || message.equals("None") ? "0" : message)
                            : new Failure(
                                    kind, message, ending.getArrayElement(2).asString(), false));
        }
        settle();
        return ending.getArrayElement(0);
    }
}
