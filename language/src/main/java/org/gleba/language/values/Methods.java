package org.gleba.language.values;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods of every value. Those of lists, maps and strings lie in a later package, so the language supplies this. */
public interface Methods {
    @Nullable
    Builtin method(Object receiver, String name);

    /** The names of a value's members and methods. */
    List<String> names(Object receiver);

    static Methods current() {
        return (Methods) LanguageClass.REFERENCE.get(null);
    }
}
