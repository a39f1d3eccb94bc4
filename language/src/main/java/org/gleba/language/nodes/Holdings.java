package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Leased;
import org.gleba.language.values.Nil;

/** The holds that one block's variables have on buffers. Until one has been given a buffer, this costs nothing. */
final class Holdings {
    @CompilationFinal(dimensions = 1)
    private int[] slots = {};

    @CompilationFinal
    private boolean used;

    /** The slots of the variables that no function captures, which end with the block. */
    void setSlots(int[] slots) {
        this.slots = slots;
    }

    boolean isEmpty() {
        return slots.length == 0;
    }

    void store(VirtualFrame frame, int slot, Object value) {
        if (!used && value instanceof Leased) {
            CompilerDirectives.transferToInterpreterAndInvalidate();
            used = true;
        }
        vacate(frame, slot);
        frame.setObject(slot, value);
    }

    /** Drops what a variable holds, which is about to get another value. */
    void vacate(VirtualFrame frame, int slot) {
        if (used && frame.isObject(slot) && frame.getObject(slot) instanceof Leased old) {
            frame.setObject(slot, Nil.VALUE);
            Lease.drop(old);
        }
    }

    @ExplodeLoop
    void endBlock(VirtualFrame frame) {
        if (used) {
            for (int slot : slots) {
                vacate(frame, slot);
            }
        }
    }
}
