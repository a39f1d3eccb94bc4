package org.gleba.language;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.dsl.Bind;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.interop.UnknownIdentifierException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.nodes.Node;
import org.gleba.language.runtime.Global;
import org.gleba.language.runtime.Globals;
import org.gleba.language.values.HostScalars;
import org.gleba.language.values.Lease;
import org.gleba.language.values.ListValue;

/** The top-level names, as a host's bindings. A host's write defines a name again. */
@ExportLibrary(InteropLibrary.class)
final class TopScope implements TruffleObject {
    private final Globals globals;

    TopScope(Globals globals) {
        this.globals = globals;
    }

    @ExportMessage(name = "isScope")
    @ExportMessage(name = "hasMembers")
    @ExportMessage(name = "hasLanguage")
    boolean isScope() {
        return true;
    }

    @ExportMessage
    Class<? extends TruffleLanguage<?>> getLanguage() {
        return GlebaLanguage.class;
    }

    @ExportMessage
    Object toDisplayString(boolean allowSideEffects) {
        return "top level";
    }

    @ExportMessage
    @TruffleBoundary
    Object getMembers(boolean includeInternal) {
        return ListValue.copyOf(globals.memberNames());
    }

    @ExportMessage(name = "isMemberReadable")
    @ExportMessage(name = "isMemberModifiable")
    @TruffleBoundary
    boolean isDefined(String name) {
        return globals.member(name) != null;
    }

    @ExportMessage
    boolean isMemberInsertable(String name) {
        return !isDefined(name);
    }

    @ExportMessage
    @TruffleBoundary
    Object readMember(String name) throws UnknownIdentifierException {
        Object value = globals.member(name);
        if (value == null) {
            throw UnknownIdentifierException.create(name);
        }
        return value;
    }

    @ExportMessage
    @TruffleBoundary
    void writeMember(String name, Object value, @Bind Node node) {
        Global global = globals.global(name);
        globals.define(global, Lease.escape(HostScalars.fromCaller(value, node)), global.isVariable());
    }
}
