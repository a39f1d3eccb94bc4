package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;

/** A number, bool, string or foreign value as tools show it in Gleba's code. */
@ExportLibrary(value = InteropLibrary.class, delegateTo = "value")
public final class LanguageView implements TruffleObject {
    final Object value;

    public LanguageView(Object value) {
        this.value = value;
    }

    @ExportMessage(name = "hasLanguage")
    @ExportMessage(name = "hasMetaObject")
    boolean isGlebas() {
        return true;
    }

    @ExportMessage
    Class<? extends TruffleLanguage<?>> getLanguage() {
        return LanguageClass.VALUE;
    }

    @ExportMessage
    @TruffleBoundary
    Object getMetaObject() {
        return new TypeValue(Values.typeName(HostScalars.adopt(value)));
    }

    @ExportMessage
    @TruffleBoundary
    Object toDisplayString(boolean allowSideEffects) {
        Object own = HostScalars.adopt(value);
        return Foreign.is(own) ? InteropLibrary.getUncached().toDisplayString(own, allowSideEffects) : Printer.str(own);
    }
}
