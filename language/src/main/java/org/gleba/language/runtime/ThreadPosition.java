package org.gleba.language.runtime;

import org.gleba.language.values.Errors;
import org.gleba.language.values.GlebaValue;
import org.jspecify.annotations.Nullable;

/** {@code global_id} or one of its like, as the host sees it: it has a description, but no value. */
public final class ThreadPosition extends GlebaValue {
    private final String name;
    private final String doc;

    public ThreadPosition(String name, String doc) {
        this.name = name;
        this.doc = doc;
    }

    String name() {
        return name;
    }

    @Override
    public @Nullable Object member(String axis) {
        throw Errors.kernelOnly(name);
    }

    @Override
    public String typeName() {
        return "thread position";
    }

    @Override
    public String repr() {
        return "<" + name + ">";
    }

    @Override
    public String help() {
        return name + ".x, .y, .z\n  In a kernel: " + doc;
    }
}
