package org.gleba.language.runtime;

import org.gleba.language.kernel.Outer;
import org.gleba.language.values.GlebaValue;

/** A function that can only be compiled into a kernel, since no host code was made of it. */
public final class DeviceFunction extends GlebaValue {
    final Outer function;

    public DeviceFunction(Outer function) {
        this.function = function;
    }

    @Override
    public String typeName() {
        return "function";
    }

    @Override
    public String repr() {
        return "<fn>";
    }

    @Override
    public boolean isEqualTo(Object other) {
        return other instanceof DeviceFunction that && that.function.equals(function);
    }

    @Override
    public Object key() {
        return function;
    }
}
