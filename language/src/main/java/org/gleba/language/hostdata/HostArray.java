package org.gleba.language.hostdata;

import com.oracle.truffle.api.TruffleLanguage.Env;
import com.oracle.truffle.api.interop.TruffleObject;
import java.lang.foreign.MemorySegment;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.GlebaValue;
import org.jspecify.annotations.Nullable;

/** A host's array whose bytes can be copied in bulk. It stands for the array during one call, on one thread. */
public final class HostArray {
    final String subject;
    final Scalar type;
    final Kind kind;
    final long[] shape;
    final Storage storage;

    /** What the array says about its elements. */
    enum Kind {
        /** Nothing: they are bytes, to be taken for any dtype. */
        RAW,
        TYPED,
        /** As {@link #TYPED}, but its integers also stand in for the types that Java lacks. */
        JAVA
    }

    /** The bytes, in C order. A piece holds whole elements. */
    interface Storage {
        void read(long offset, MemorySegment piece);

        void write(long offset, MemorySegment piece);

        boolean isWritable();

        /** Whether its numbers' bytes are in the opposite of the machine's order. */
        default boolean isSwapped() {
            return false;
        }
    }

    HostArray(String subject, Scalar type, Kind kind, long[] shape, Storage storage) {
        this.subject = subject;
        this.type = type;
        this.kind = kind;
        this.shape = shape;
        this.storage = storage;
    }

    /** Null if the value has no bytes to copy. {@code subject} reads like "the argument 'data' of buffer". */
    public static @Nullable HostArray of(Object value, String subject) {
        if (value instanceof GlebaValue || !(value instanceof TruffleObject)) {
            return null;
        }
        Env env = GlebaContext.current().env();
        return env.isHostObject(value) ? JavaArrays.find(env, value, subject) : GuestArrays.find(env, value, subject);
    }

    long size() {
        return Shapes.checkedSize(shape);
    }

    /** Whether its elements' bits mean the same as those of {@code other}. */
    boolean holds(Scalar other) {
        return other == type || (kind == Kind.JAVA && type.isSigned() && other == type.unsigned());
    }

    GlebaError wrongValue(String complaint, @Nullable String hint) {
        return new GlebaError(ErrorKind.VALUE, subject + " " + complaint, hint);
    }
}
