package org.gleba.interop.cpu;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.util.HashMap;
import java.util.Map;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Scalar;

/** The slots of one generated method's local variables. */
final class Locals {
    private final CodeBuilder code;
    private final Map<Integer, Integer> variables = new HashMap<>();
    private final Map<Integer, Integer> bases = new HashMap<>();
    private final Map<Integer, Integer> positions = new HashMap<>();
    /** The kernel's own variables have ids that are not negative. */
    private int lastTemporary;

    Locals(CodeBuilder code) {
        this.code = code;
    }

    Var temporary(Scalar type) {
        return new Var(--lastTemporary, "temporary", type);
    }

    int slot(Var variable) {
        return slot(variables, variable.id(), Bytecode.kind(variable.type()));
    }

    /** Where the address of the memory's first element is. */
    int base(Memory memory) {
        return slot(bases, memory.id(), TypeKind.LONG);
    }

    int position(Coordinate coordinate, int axis) {
        return slot(positions, Frame.slot(coordinate, axis), TypeKind.INT);
    }

    void load(Var variable) {
        code.loadLocal(Bytecode.kind(variable.type()), slot(variable));
    }

    void store(Var variable) {
        code.storeLocal(Bytecode.kind(variable.type()), slot(variable));
    }

    private int slot(Map<Integer, Integer> slots, int key, TypeKind kind) {
        Integer slot = slots.get(key);
        if (slot == null) {
            slot = code.allocateLocal(kind);
            slots.put(key, slot);
        }
        return slot;
    }
}
