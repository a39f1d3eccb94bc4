package org.gleba.language.values;

import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;

/** The value {@code nil}. */
@ExportLibrary(InteropLibrary.class)
public final class Nil extends GlebaValue {
    public static final Nil VALUE = new Nil();

    private Nil() {}

    @Override
    public String typeName() {
        return "nil";
    }

    @Override
    public String repr() {
        return "nil";
    }

    @ExportMessage
    boolean isNull() {
        return true;
    }
}
