package org.gleba.language.values;

import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;

/** To interop, the elements of GraalPy's {@code array.array} are its bytes. Its own methods give its numbers. */
final class PythonArrays {
    private PythonArrays() {}

    static boolean is(Object value) {
        InteropLibrary interop = Foreign.interop();
        return interop.hasBufferElements(value)
                && interop.isMemberReadable(value, "typecode")
                && interop.isMemberInvocable(value, "__len__");
    }

    static long length(Object array) throws InteropException {
        return Foreign.interop().asLong(Foreign.interop().invokeMember(array, "__len__"));
    }

    static Object get(Object array, long position) throws InteropException {
        return Foreign.interop().invokeMember(array, "__getitem__", position);
    }

    /** As in any foreign list, the position after the last adds an item. */
    static void set(Object array, long position, Object item) throws InteropException {
        if (position == length(array)) {
            Foreign.interop().invokeMember(array, "append", item);
        } else {
            Foreign.interop().invokeMember(array, "__setitem__", position, item);
        }
    }
}
