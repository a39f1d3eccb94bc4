package org.gleba.language.runtime;

import org.gleba.language.kernel.Outer;
import org.gleba.language.values.GlebaValue;

/** A value whose members a kernel may name too. */
public abstract class Namespace extends GlebaValue implements Outer.Scope {
    @Override
    public final String typeName() {
        return "namespace";
    }

    @Override
    public boolean storesMembers() {
        return true;
    }
}
