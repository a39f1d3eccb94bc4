package org.gleba.stdlib.tuning;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;

/** What the tests of this package share. */
final class Scripts {
    static final String SPIN = "fn spin(seconds) { let end = now() + seconds; while now() < end {} }\n";

    private Scripts() {}

    /** Reads like "value: there is nothing to tune". */
    static String failure(Context context, String script) {
        Value error = catchThrowableOfType(PolyglotException.class, () -> context.eval("gleba", script))
                .getGuestObject();
        return error.getMember("kind").asString() + ": "
                + error.getMember("message").asString();
    }
}
