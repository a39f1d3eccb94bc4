package org.gleba.language.hostdata;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import com.oracle.truffle.api.TruffleLanguage.Env;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import java.lang.foreign.MemorySegment;
import org.gleba.language.runtime.GlebaContext;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a contiguous Python array. Interop has no bulk write, so the Python package finds the Java array behind
 * it. An instance serves an array that has none to show, such as a view that starts further on.
 */
final class PythonMemory extends GuestMemory {
    private static final InteropLibrary INTEROP = InteropLibrary.getUncached();

    /** Below this, asking takes longer than it saves. */
    private static final int LEAST_BYTES = 1 << 12;

    private static final int RELAY_BYTES = 1 << 18;

    private final Env env;
    private final Object helper;

    private PythonMemory(Env env, Object helper, Object array, String subject) {
        super(array, 0, subject);
        this.env = env;
        this.helper = helper;
    }

    static HostArray.Storage of(Env env, Object array, String subject) throws InteropException {
        Object helper = GlebaContext.current().pythonMemory();
        long size = INTEROP.getBufferSize(array);
        if (helper == null || size < LEAST_BYTES) {
            return new GuestMemory(array, 0, subject);
        }
        PythonMemory relayed = new PythonMemory(env, helper, array, subject);
        byte[] bytes = relayed.find(array, size);
        if (bytes == null) {
            return relayed;
        }
        MemorySegment all = MemorySegment.ofArray(bytes).asSlice(0, size);
        return new JavaMemory(INTEROP.isBufferWritable(array) ? all : all.asReadOnly(), false, subject);
    }

    /** A script could swap the helper, so this reaches only arrays that scripts may see. */
    private byte @Nullable [] find(Object array, long size) throws InteropException {
        Object found = INTEROP.invokeMember(helper, "find", array);
        boolean allowed = env.isHostObject(found) && (INTEROP.hasArrayElements(found) || env.isNativeAccessAllowed());
        return allowed && env.asHostObject(found) instanceof byte[] bytes && bytes.length >= size ? bytes : null;
    }

    @Override
    public void write(long offset, MemorySegment piece) {
        try {
            int most = Math.clamp(piece.byteSize(), LEAST_BYTES, RELAY_BYTES);
            Object relay = INTEROP.invokeMember(helper, "relay", most);
            byte[] bytes = find(relay, most);
            if (bytes == null) {
                super.write(offset, piece);
                return;
            }
            for (long done = 0; done < piece.byteSize(); done += most) {
                int count = (int) Math.min(most, piece.byteSize() - done);
                MemorySegment.copy(piece, JAVA_BYTE, done, bytes, 0, count);
                INTEROP.invokeMember(helper, "write", buffer, offset + done, relay, count);
            }
        } catch (InteropException | AbstractTruffleException e) {
            throw refusal(subject, e);
        }
    }
}
