package org.gleba.interop.gpu;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** The errors that several of the owning values raise. */
final class Errors {
    private Errors() {}

    static GlebaError closed(String what) {
        return new GlebaError(ErrorKind.CLOSED, what + " is closed");
    }

    static GlebaError foreign(String what, DeviceContext its, DeviceContext wanted) {
        boolean sameDevice = its.device() == wanted.device();
        return new GlebaError(
                ErrorKind.TYPE,
                what + " belongs to " + (sameDevice ? "another context of " : "a context of ")
                        + its.device().id() + ", but this work runs in "
                        + (sameDevice
                                ? "a different one"
                                : "one of " + wanted.device().id()),
                "one operation takes values of one context; copy a buffer across with .to(...)");
    }

    static GlebaError readOnly() {
        return new GlebaError(
                ErrorKind.VALUE,
                "cannot write a buffer whose memory is read-only",
                "another library shared it so; write a .copy() of it, or declare a module's parameter const");
    }
}
