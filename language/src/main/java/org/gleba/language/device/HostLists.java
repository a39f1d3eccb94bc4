package org.gleba.language.device;

import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.gleba.interop.gpu.Buffer;
import org.gleba.language.hostdata.BulkCopies;
import org.gleba.language.hostdata.HostArray;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Steps;
import org.gleba.language.values.Values;

/** The body of {@code read_into}, which fills a host's lists item by item where it cannot copy bytes. */
final class HostLists {
    private static final String SUBJECT = "the argument 'array' of read_into";

    private HostLists() {}

    static Object readInto(BufferValue self, Arguments arguments) {
        Object target = arguments.get(0);
        Buffer buffer = self.buffer();
        HostArray array = HostArray.of(target, SUBJECT);
        if (array != null) {
            BulkCopies.readInto(buffer, array);
            return target;
        } else if (target instanceof BufferValue shared && shared.unchecked().isHostArray()) {
            SharedHostArrays.readInto(buffer, shared);
            return target;
        } else if (target instanceof GlebaValue || Foreign.length(target) < 0) {
            throw arguments.wrongType(0, "an array of Java, Python or JavaScript");
        }
        boolean nested =
                buffer.rank() > 1 && Foreign.length(target) > 0 && Foreign.length(Foreign.element(target, 0)) >= 0;
        long[] shape = nested ? buffer.shape() : new long[] {buffer.size()};
        List<Object> rows = new ArrayList<>();
        collect(target, shape, 0, rows);
        Iterator<Object> elements = HostReads.elements(buffer);
        for (Object row : rows) {
            for (long i = 0; i < shape[shape.length - 1]; i++) {
                Steps.take(i);
                store(row, i, elements.next());
            }
        }
        return target;
    }

    private static void collect(Object list, long[] shape, int axis, List<Object> rows) {
        long length = Foreign.length(list);
        if (length != shape[axis]) {
            throw Errors.value(SUBJECT + " has " + (length < 0 ? Values.describe(list) : Errors.count(length, "item"))
                    + " where the buffer needs " + Errors.count(shape[axis], "item"));
        } else if (axis < shape.length - 1) {
            for (long i = 0; i < length; i++) {
                collect(Foreign.element(list, i), shape, axis + 1, rows);
            }
        } else if (length > 0 && !InteropLibrary.getUncached().isArrayElementWritable(list, 0)) {
            throw Errors.value(SUBJECT + " is read-only");
        } else {
            rows.add(list);
        }
    }

    private static void store(Object row, long position, Object element) {
        try {
            InteropLibrary.getUncached().writeArrayElement(row, position, element);
        } catch (InteropException _) {
            throw Errors.type(SUBJECT + " cannot hold " + Printer.brief(element));
        }
    }
}
