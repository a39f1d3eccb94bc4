package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import java.util.Set;

/** The meta-object of the values whose {@code type(x)} is one name. Scripts see only the name. */
@ExportLibrary(InteropLibrary.class)
public final class TypeValue extends GlebaValue {
    /** The parent of the types that hosts have nothing like, to which their layers attach operators. */
    private static final String PARENT = "value";

    private static final String EXACT = "host function";
    private static final Set<String> ROOTS = Set.of(
            PARENT,
            EXACT,
            "nil",
            "bool",
            "int",
            "float",
            "string",
            "list",
            "map",
            "range",
            "iterator",
            "type",
            "foreign value");

    private final String name;

    private record Key(String name) {}

    public TypeValue(String name) {
        this.name = name;
    }

    @Override
    public String typeName() {
        return "type";
    }

    @Override
    public String repr() {
        return name;
    }

    @Override
    public Object key() {
        return new Key(name);
    }

    @Override
    public boolean isEqualTo(Object other) {
        return other instanceof TypeValue type && type.name.equals(name);
    }

    @ExportMessage
    boolean isMetaObject() {
        return true;
    }

    @ExportMessage(name = "getMetaQualifiedName")
    @ExportMessage(name = "getMetaSimpleName")
    Object metaName() {
        return name;
    }

    @ExportMessage
    @TruffleBoundary
    boolean isMetaInstance(Object instance) {
        Object value = HostScalars.adopt(instance);
        return name.equals(PARENT)
                ? !Foreign.is(value) && hasParent(nameOf(value))
                : nameOf(value).equals(name);
    }

    @ExportMessage
    @TruffleBoundary
    boolean hasMetaParents() {
        return hasParent(name);
    }

    @ExportMessage
    @TruffleBoundary
    Object getMetaParents() throws UnsupportedMessageException {
        if (!hasParent(name)) {
            throw UnsupportedMessageException.create();
        }
        return ListValue.of(new TypeValue(PARENT));
    }

    private static boolean hasParent(String name) {
        return !ROOTS.contains(name);
    }

    /** A host's layer gives functions their syntax through exact ones, so those must have a type of their own. */
    static String nameOf(Object value) {
        return value instanceof ExactFunction ? EXACT : Values.typeName(value);
    }
}
