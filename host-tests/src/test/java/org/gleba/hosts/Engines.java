package org.gleba.hosts;

import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;

/** One engine for the tests, so that each language starts once. */
final class Engines {
    static final Engine SHARED = Engine.create();

    private Engines() {}

    static Context.Builder context() {
        return Context.newBuilder().engine(SHARED).allowAllAccess(true).option("gleba.Device", "cpu");
    }
}
