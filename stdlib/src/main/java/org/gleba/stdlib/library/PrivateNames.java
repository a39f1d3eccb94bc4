package org.gleba.stdlib.library;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.GlebaValue;
import org.jspecify.annotations.Nullable;

/** The value of {@code lib} in library code: functions in Java that scripts cannot see, and that keep no buffer. */
final class PrivateNames extends GlebaValue {
    private final List<BuiltinPart> parts = Contents.privateParts();
    private final Map<String, Object> made = new HashMap<>();

    @Override
    public synchronized @Nullable Object member(String name) {
        Object value = made.get(name);
        for (int i = 0; value == null && i < parts.size(); i++) {
            value = parts.get(i).make(name);
            if (value != null) {
                made.put(name, value instanceof Builtin helper ? helper.promising(Conduct.BORROWS) : value);
            }
        }
        return value;
    }

    @Override
    public List<String> memberNames() {
        return parts.stream().flatMap(part -> part.names().stream()).toList();
    }

    @Override
    public String typeName() {
        return "namespace";
    }
}
