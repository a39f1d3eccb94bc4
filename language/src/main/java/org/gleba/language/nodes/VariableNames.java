package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.interop.UnknownIdentifierException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import java.util.List;
import org.gleba.language.values.ListValue;

/** Tells a tool which variables a node reads or writes, in the form that Truffle's variable tags ask for. */
@ExportLibrary(InteropLibrary.class)
final class VariableNames implements TruffleObject {
    private final String key;
    private final List<String> names;

    VariableNames(Site site) {
        this.key = site.is(Site.READ) ? StandardTags.ReadVariableTag.NAME : StandardTags.WriteVariableTag.NAME;
        this.names = site.variables();
    }

    @ExportMessage
    boolean hasMembers() {
        return true;
    }

    @ExportMessage
    @TruffleBoundary
    Object getMembers(boolean includeInternal) {
        return ListValue.of(key);
    }

    @ExportMessage
    boolean isMemberReadable(String member) {
        return key.equals(member);
    }

    @ExportMessage
    @TruffleBoundary
    Object readMember(String member) throws UnknownIdentifierException {
        if (!isMemberReadable(member)) {
            throw UnknownIdentifierException.create(member);
        }
        return names.size() == 1 ? names.getFirst() : ListValue.copyOf(names);
    }
}
