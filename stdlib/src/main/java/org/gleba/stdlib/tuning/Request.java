package org.gleba.stdlib.tuning;

import org.gleba.language.values.Arguments;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.jspecify.annotations.Nullable;

/** The arguments of {@code tune}. {@code budget} is in seconds for each configuration. */
record Request(
        Object function,
        Space space,
        @Nullable Object check,
        @Nullable Object reference,
        double rtol,
        double atol,
        double budget,
        boolean restore,
        boolean remember,
        boolean refresh) {
    static final String PARAMETERS = "f, space, *, where = nil, check = nil, reference = nil, rtol = 1e-5, atol = 1e-8,"
            + " budget = 0.05, restore = true, remember = true, refresh = false";

    static Request of(Arguments arguments) {
        return new Request(
                arguments.callable(0),
                new Space(
                        arguments.as(1, MapValue.class, "a map of lists"),
                        arguments.has(2) ? arguments.callable(2) : null),
                arguments.has(3) ? arguments.callable(3) : null,
                arguments.has(4) ? arguments.get(4) : null,
                arguments.real(5, 1e-5),
                arguments.real(6, 1e-8),
                Repeats.budget(arguments, 7, 0.05),
                arguments.bool(8, true),
                arguments.bool(9, true),
                arguments.bool(10, false));
    }

    /** What decides the winner, apart from the machine. */
    Fingerprint fingerprint() {
        return new Fingerprint(ListValue.of(
                function,
                space.contents(),
                check == null ? Nil.VALUE : check,
                reference == null ? Nil.VALUE : reference,
                rtol,
                atol));
    }
}
