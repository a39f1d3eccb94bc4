package org.gleba.interop.gl.glsl;

import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.emit.Body;
import org.gleba.interop.ir.emit.Code;
import org.gleba.interop.ir.emit.ExpressionWriter;
import org.gleba.interop.ir.emit.Scope;

/**
 * Turns addresses into elements of GLSL arrays. A buffer is bound whole, and a variable with its name holds the byte at
 * which the kernel's view starts. Addresses are unsigned and wrap, which makes negative indices work.
 */
final class Places {
    static final String JOINT = "All_";

    private final Scope scope;
    private final Storage storage;
    private final ExpressionWriter expressions;
    private final boolean clamps;

    /** With {@code clamps}, even a kernel whose loops were cut short stays within its shared and private arrays. */
    Places(Body body, Storage storage, boolean clamps) {
        this.storage = storage;
        scope = body.scope();
        expressions = body.expressions();
        this.clamps = clamps;
    }

    static Code number(long value) {
        return Code.number(value + "u");
    }

    static long length(Memory array, Cell cell) {
        return Math.max(1, Math.ceilDiv(array.bytes(), cell.size()));
    }

    /** The GLSL array that shows the memory as such cells. No name of the emitter's ends like a buffer's. */
    String array(Memory memory, Cell cell) {
        String name = storage.isJoint(memory) ? JOINT : scope.memory(memory);
        return memory.space() == Memory.Space.GLOBAL ? name + cell.type : name;
    }

    /** How many units of that size, a power of two, lie before the address. */
    Code position(Address address, int unit) {
        Memory memory = address.memory();
        int size = memory.element().size();
        Code index = expressions.unsigned(address.index());
        if (address.index().type().size() == Long.BYTES) {
            index = Code.call("uint", index);
        }
        boolean global = memory.space() == Memory.Space.GLOBAL;
        Code start = Code.primary(scope.memory(memory));
        if (size % unit == 0 && (!global || memory.element().alignment() >= unit)) {
            Code units = plus(times(index, size / unit), address.offset() / unit);
            return global ? divided(start, unit).infix("+", units) : units;
        }
        Code bytes = plus(times(index, size), address.offset());
        return divided(global ? start.infix("+", bytes) : bytes, unit);
    }

    Code element(Memory memory, Cell cell, Code position) {
        boolean clamped = clamps && memory.space() != Memory.Space.GLOBAL;
        Code index = clamped ? Code.call("min", position, number(length(memory, cell) - 1)) : position;
        return Code.primary(array(memory, cell) + "[" + index + "]");
    }

    static Code plus(Code value, int amount) {
        return amount == 0 ? value : value.infix("+", number(amount));
    }

    private static Code times(Code value, int factor) {
        return factor == 1 ? value : value.infix("*", number(factor));
    }

    static Code divided(Code value, int unit) {
        return unit == 1 ? value : value.infix(">>", number(Integer.numberOfTrailingZeros(unit)));
    }
}
