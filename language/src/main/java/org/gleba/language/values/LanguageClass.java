package org.gleba.language.values;

import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.TruffleLanguage.LanguageReference;

/** Truffle identifies a language by its class. That class depends on every package, so they find it by name. */
public final class LanguageClass {
    public static final Class<? extends TruffleLanguage<?>> VALUE = find();

    static final LanguageReference<?> REFERENCE = LanguageReference.create(VALUE);

    private LanguageClass() {}

    @SuppressWarnings("unchecked")
    private static Class<? extends TruffleLanguage<?>> find() {
        try {
            return (Class<? extends TruffleLanguage<?>>)
                    Class.forName("org.gleba.language.GlebaLanguage", false, LanguageClass.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }
}
