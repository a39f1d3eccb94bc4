package org.gleba.language.arrays;

import java.util.List;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.jspecify.annotations.Nullable;

/** The functions that exist for buffers' sake. These are their bodies for host values: see {@link ArrayCalls}. */
public final class ArrayBuiltins implements BuiltinPart {
    @Override
    public List<String> names() {
        return List.of("where");
    }

    @Override
    public @Nullable Object make(String name) {
        if (!name.equals("where")) {
            return null;
        }
        String doc = "a where the condition holds, and elsewhere b. Both are computed.";
        return new Builtin(name, "condition, a, b", doc, ArrayBuiltins::where).promising(Conduct.READS);
    }

    private static Object where(Arguments arguments) {

        return arguments.get(arguments.as(0, Boolean.class, "a bool or a buffer") ? 1 : 2);
    }
}
