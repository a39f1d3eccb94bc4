package org.gleba.interop.cuda;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.StringJoiner;
import org.gleba.interop.cuda.code.Handles;

/**
 * What the compiler reads before a module's source, where none of the user's macros can reach it.
 *
 * @param fields the most that a struct may have and still be taken apart; 0 for no way to describe types at all
 * @param handles whether texture and surface objects have types of their own
 */
record Prelude(int fields, boolean handles) {
    static final Prelude NONE = new Prelude(0, false);

    /** Every compile pays for each field that is allowed for, so larger structs take a second one. */
    static final Prelude USUAL = new Prelude(16, true);

    private static final int MOST_FIELDS = 100;

    Prelude widened() {
        return new Prelude(MOST_FIELDS, handles);
    }

    Prelude withoutHandles() {
        return new Prelude(fields, false);
    }

    String text() {
        if (fields == 0) {
            return "\n";
        }
        StringBuilder text = new StringBuilder(resource("handles.cuh"));
        text.append("#define __GLEBA_MOST_FIELDS ").append(fields).append('\n').append(resource("describe.cuh"));
        StringJoiner braces = new StringJoiner(",");
        StringJoiner names = new StringJoiner(",");
        for (int count = 1; count <= fields + 1; count++) {
            text.append("__GLEBA_FIELDS(" + count + ",(" + braces.add("{}") + ")," + names.add("f" + count) + ")\n");
        }
        return text.append(handles ? Handles.DEFINITIONS : "").toString();
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Prelude.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
