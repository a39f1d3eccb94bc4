package org.gleba.interop.backend;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** Copies of one launch's misaligned buffers, for a kernel that cannot be told their offsets. */
public final class StagedArguments implements AutoCloseable {
    /** Keeps a small overrun, which would land in the rest of the buffer, away from the driver's heap. */
    private static final long SLACK = 4096;

    private final DriverContext context;
    private final long stream;
    private final long[] original;
    private final long[] words;
    private final List<PointerArgument> staged = new ArrayList<>();
    private final List<Long> copies = new ArrayList<>();

    public StagedArguments(DriverContext context, long stream, long[] original) {
        this.context = context;
        this.stream = stream;
        this.original = original;
        words = original.clone();
    }

    /** Gives the words to launch with. Views that start at one place share a copy. */
    public long[] copyIn(PointerArgument[] pointers, long alignment) {
        for (PointerArgument pointer : pointers) {
            if (pointer.isMisaligned(words, alignment)) {
                List<PointerArgument> group = group(pointer, pointers, alignment);
                long bytes = 0;
                for (PointerArgument member : group) {
                    bytes = Math.max(bytes, member.bytes(original));
                }
                long copy = context.allocate(bytes + SLACK, MemoryKind.DEVICE);
                copies.add(copy);
                context.copy(stream, copy, 0, pointer.memory(original), pointer.offset(original), bytes);
                for (PointerArgument member : group) {
                    member.set(words, copy, 0, member.bytes(original));
                    staged.add(member);
                }
            }
        }
        return words;
    }

    private List<PointerArgument> group(PointerArgument pointer, PointerArgument[] pointers, long alignment) {
        List<PointerArgument> group = new ArrayList<>();
        for (PointerArgument other : pointers) {
            if (pointer.overlaps(other, original) && other.offset(original) == pointer.offset(original)) {
                group.add(other);
            }
        }
        for (PointerArgument member : group) {
            for (PointerArgument other : pointers) {
                boolean written = !member.type().readOnly() || !other.type().readOnly();
                if (written && member.overlaps(other, original) && !group.contains(other)) {
                    throw new GlebaError(
                            ErrorKind.VALUE,
                            "the buffers for " + member.name() + " and " + other.name()
                                    + " overlap, and the driver can give this kernel only a copy of the first",
                            "pass a copy of one, or start both at multiples of " + alignment + " bytes");
                }
            }
        }
        return group;
    }

    public void copyBack() {
        for (PointerArgument pointer : staged) {
            if (!pointer.type().readOnly()) {
                long offset = pointer.offset(original);
                context.copy(stream, pointer.memory(original), offset, pointer.memory(words), 0, pointer.bytes(words));
            }
        }
    }

    /** The driver keeps a buffer until the work that was queued on it is done. */
    @Override
    public void close() {
        for (long copy : copies) {
            context.free(copy, MemoryKind.DEVICE);
        }
    }
}
