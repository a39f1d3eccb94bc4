package org.gleba.language.hostdata;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.TruffleLanguage.Env;
import com.oracle.truffle.api.interop.InteropLibrary;
import java.nio.ByteBuffer;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/**
 * Decides whether Java's arrays may be copied. A script may if the embedder's {@code HostAccess} lets it see such
 * arrays, or if it has native access, which reaches all memory anyway. An application that itself calls a built-in with
 * its own array has asked for the copy, so that works in any context.
 */
final class HostPolicy {
    private HostPolicy() {}

    static void requireArrays(Env env, Object array, String subject) {
        require(env, InteropLibrary.getUncached().hasArrayElements(array), subject, "allowArrayAccess");
    }

    static void requireBuffers(Env env, String subject) {
        Object sample = env.asGuestValue(ByteBuffer.allocate(0));
        require(env, InteropLibrary.getUncached().hasBufferElements(sample), subject, "allowBufferAccess");
    }

    private static void require(Env env, boolean allowed, String subject, String setting) {
        if (!allowed && !env.isNativeAccessAllowed() && isScriptRunning()) {
            throw new GlebaError(
                    ErrorKind.PERMISSION,
                    subject + " is Java memory, which this context keeps from scripts",
                    "build the context with allowHostAccess(HostAccess.newBuilder()." + setting
                            + "(true).build()), or call buffer and read_into from Java");
        }
    }

    private static boolean isScriptRunning() {
        return Truffle.getRuntime().iterateFrames(frame -> isScript(frame.getCallTarget()) ? frame : null) != null;
    }

    private static boolean isScript(CallTarget target) {
        return target instanceof RootCallTarget root && root.getRootNode().getSourceSection() != null;
    }
}
