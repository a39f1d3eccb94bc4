package org.gleba.language.hostdata;

import com.oracle.truffle.api.TruffleLanguage.Env;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.nodes.LanguageInfo;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * The bytes of an ArrayBuffer. Interop has no bulk write, but JavaScript copies between its own array and one over a
 * Java ByteBuffer in one step. That needs polyglot and buffer access; without them the bytes go the common way.
 */
final class JsMemory extends GuestMemory {
    /** Below this, making two arrays costs more than it saves. */
    private static final long LEAST_BYTES = 4096;

    private final Env env;

    JsMemory(Env env, Object buffer, long start, String subject) {
        super(buffer, start, subject);
        this.env = env;
    }

    @Override
    public void read(long offset, MemorySegment piece) {
        if (!copiedByJs(offset, piece, false)) {
            super.read(offset, piece);
        }
    }

    @Override
    public void write(long offset, MemorySegment piece) {
        if (!copiedByJs(offset, piece, true)) {
            super.write(offset, piece);
        }
    }

    private boolean copiedByJs(long offset, MemorySegment piece, boolean intoArray) {
        LanguageInfo js =
                piece.byteSize() < LEAST_BYTES ? null : env.getPublicLanguages().get("js");
        if (js == null || !piece.isNative() || !HostPolicy.allowsBuffers(env)) {
            return false;
        }
        InteropLibrary interop = InteropLibrary.getUncached();
        // A script could have replaced Uint8Array to keep the ByteBuffer, so that dies with this call.
        try (Arena loan = Arena.ofConfined()) {
            Object type = interop.readMember(env.getScopePublic(js), "Uint8Array");
            Object lent = interop.instantiate(
                    type, env.asGuestValue(piece.reinterpret(loan, null).asByteBuffer()));
            Object own = interop.instantiate(type, buffer, (double) (start + offset), (int) piece.byteSize());
            interop.invokeMember(intoArray ? own : lent, "set", intoArray ? lent : own);
            return true;
        } catch (InteropException | AbstractTruffleException e) {
            throw refusal(subject, e);
        }
    }
}
