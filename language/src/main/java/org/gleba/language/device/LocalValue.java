package org.gleba.language.device;

import org.gleba.interop.ir.DType;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.GlebaValue;

/** What {@code local(f32, 256)} gives: a request for each block's own local memory, for an OpenCL kernel. */
public final class LocalValue extends GlebaValue {
    final DType dtype;
    private final long count;

    LocalValue(Arguments arguments) {
        dtype = arguments.dtype(0);
        count = arguments.integer(1);
        if (count < 1 || count > Integer.MAX_VALUE) {
            throw arguments.wrongValue(1, count < 1 ? "must be at least 1" : "is too large");
        }
    }

    public DType dtype() {
        return dtype;
    }

    public long count() {
        return count;
    }

    long bytes() {
        return count * dtype.size();
    }

    @Override
    public String typeName() {
        return "local memory";
    }

    @Override
    public String repr() {
        return "local(" + dtype + ", " + count + ")";
    }
}
