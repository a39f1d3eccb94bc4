package org.gleba.language.device;

import java.util.Objects;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Copies;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.gpu.Transfers;
import org.gleba.interop.gpu.Views;
import org.gleba.language.values.Errors;

/** A host's array that came as a cpu buffer still does what any host's array does: it is copied to and from any device. */
final class SharedHostArrays {
    private SharedHostArrays() {}

    static void assign(Buffer target, Buffer source, Stream stream) {
        if (source.context() == target.context()) {
            Copies.copy(target, source, stream);
            return;
        }
        try (Buffer moved = Transfers.across(source, stream)) {
            Copies.copy(target, moved, stream);
        }
    }

    static void readInto(Buffer source, BufferValue array) {
        Buffer target = array.buffer();
        if (!target.dtype().equals(source.dtype())) {
            throw Errors.type("the array holds " + target.dtype() + ", but the buffer holds " + source.dtype());
        } else if (target.size() != source.size()) {
            throw Errors.value("the array has " + Errors.count(target.size(), "element") + ", but the buffer has "
                    + source.size());
        }
        try (Buffer dense = Transfers.across(source, array.stream())) {
            Copies.copy(target, Objects.requireNonNull(Views.reshape(dense, target.shape())), array.stream());
        }
    }
}
