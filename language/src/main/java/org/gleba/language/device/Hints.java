package org.gleba.language.device;

import java.util.Arrays;
import org.gleba.interop.backend.Preferences;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.NearNames;
import org.gleba.language.values.Printer;
import org.jspecify.annotations.Nullable;

/** The arguments of {@code prefer}: cache, bank_size and, for a kernel, carveout. */
final class Hints {
    static final String HELP = "cache is \"shared\", \"l1\", \"equal\" or \"none\"; bank_size is 4 or 8";

    private Hints() {}

    static Preferences of(Arguments arguments) {
        return new Preferences(cache(arguments), null, bankSize(arguments));
    }

    static Preferences withCarveout(Arguments arguments) {
        return new Preferences(cache(arguments), carveout(arguments), bankSize(arguments));
    }

    private static Preferences.@Nullable Cache cache(Arguments arguments) {
        if (!arguments.has(0)) {
            return null;
        }
        String name = arguments.string(0);
        var names =
                Arrays.stream(Preferences.Cache.values()).map(String::valueOf).toList();
        if (!names.contains(name)) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "cache: is one of " + String.join(", ", names) + ", not " + Printer.brief(name),
                    NearNames.hint(name, names));
        }
        return Preferences.Cache.values()[names.indexOf(name)];
    }

    private static @Nullable Integer bankSize(Arguments arguments) {
        if (!arguments.has(1)) {
            return null;
        }
        long bytes = arguments.integer(1);
        if (bytes != 0 && bytes != Integer.BYTES && bytes != Long.BYTES) {
            throw arguments.wrongValue(1, "must be 4 or 8, or 0 for the driver's choice");
        }
        return (int) bytes;
    }

    private static @Nullable Integer carveout(Arguments arguments) {
        if (!arguments.has(2)) {
            return null;
        }
        long percent = arguments.integer(2);
        if (percent < -1 || percent > 100) {
            throw arguments.wrongValue(2, "must be from 0 to 100, or -1 for the driver's choice");
        }
        return (int) percent;
    }
}
