package org.gleba.language.graphics;

import java.util.List;
import org.gleba.language.runtime.BuiltinPart;
import org.jspecify.annotations.Nullable;

/** The one built-in name of graphics. */
public final class GraphicsBuiltins implements BuiltinPart {
    @Override
    public List<String> names() {
        return List.of("gl");
    }

    @Override
    public @Nullable Object make(String name) {
        return name.equals("gl") ? new GlNamespace() : null;
    }
}
