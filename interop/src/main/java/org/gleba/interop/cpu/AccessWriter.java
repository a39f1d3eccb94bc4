package org.gleba.interop.cpu;

import static java.lang.classfile.TypeKind.INT;
import static java.lang.classfile.TypeKind.LONG;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.build.Exprs;

/** Writes the code of the statements that touch memory. */
final class AccessWriter {
    private static final ClassDesc SEGMENT = Bytecode.describe(MemorySegment.class);
    private static final ClassDesc ATOMICS = Bytecode.describe(Atomics.class);

    private final CodeBuilder code;
    private final Locals locals;
    private final ExpressionWriter expressions;

    AccessWriter(CodeBuilder code, Locals locals, ExpressionWriter expressions) {
        this.code = code;
        this.locals = locals;
        this.expressions = expressions;
    }

    void load(List<Var> targets, Address address) {
        // The index may read a target.
        Expr index = targets.size() > 1 ? expressions.hold(address.index()) : address.index();
        int offset = address.offset();
        for (Var target : targets) {
            Scalar type = target.type();
            ClassDesc layout = pushPlace(type, new Address(address.memory(), index, offset));
            code.invokeinterface(
                    SEGMENT, "get", MethodTypeDesc.of(stored(type).upperBound(), layout, ConstantDescs.CD_long));
            if (type == Scalar.BOOL) {
                // Any byte but 0 carries into the ninth bit.
                Bytecode.wrap(code, Scalar.U8);
                code.loadConstant(0xff).iadd().loadConstant(Byte.SIZE).iushr();
            }
            Bytecode.wrap(code, type);
            locals.store(target);
            offset += type.size();
        }
    }

    void store(Address address, List<Expr> values) {
        Expr index = values.size() > 1 ? expressions.hold(address.index()) : address.index();
        int offset = address.offset();
        for (Expr value : values) {
            TypeKind stored = stored(value.type());
            ClassDesc layout = pushPlace(value.type(), new Address(address.memory(), index, offset));
            expressions.push(value);
            code.conversion(stored.asLoadable(), stored);
            code.invokeinterface(
                    SEGMENT,
                    "set",
                    MethodTypeDesc.of(ConstantDescs.CD_void, layout, ConstantDescs.CD_long, stored.upperBound()));
            offset += value.type().size();
        }
    }

    void atomic(Stmt.Atomic atomic) {
        Var old = locals.temporary(atomic.old().type());
        Address given = atomic.address();
        Address address = new Address(given.memory(), expressions.hold(given.index()), given.offset());
        List<Expr> operands = new ArrayList<>();
        for (Expr operand : atomic.operands()) {
            operands.add(expressions.hold(operand));
        }
        if (address.memory().space() == Memory.Space.GLOBAL) {
            contend(atomic.op(), old, address, operands);
        } else {
            // One Java thread runs the whole block.
            load(List.of(old), address);
            store(address, List.of(updated(atomic.op(), old, operands)));
        }
        expressions.assign(atomic.old(), old);
    }

    void fault(Stmt.Fault fault) {
        code.lload(locals.base(fault.record())).loadConstant(fault.site());
        for (int axis = 0; axis < 3; axis++) {
            code.iload(locals.position(Coordinate.GLOBAL_ID, axis));
        }
        expressions.push(fault.launch());
        expressions.push(fault.index());
        expressions.push(fault.length());
        Bytecode.call(code, ATOMICS, "fault", TypeKind.VOID, LONG, INT, INT, INT, INT, LONG, LONG, LONG);
    }

    private void contend(AtomicOp op, Var old, Address address, List<Expr> operands) {
        Scalar bits = old.type().unsigned();
        TypeKind kind = Bytecode.kind(bits);
        Label retry = code.newBoundLabel();
        pushAddress(address);
        if (op == AtomicOp.ADD && old.type().isInteger()) {
            expressions.push(operands.getFirst());
            Bytecode.call(code, ATOMICS, "add", kind, LONG, kind);
            locals.store(old);
            return;
        }
        Bytecode.call(code, ATOMICS, kind == LONG ? "loadLong" : "loadInt", kind, LONG);
        Conversions.bitcast(code, bits, old.type());
        locals.store(old);
        if (op != AtomicOp.LOAD) {
            pushAddress(address);
            expressions.push(bitsOf(old));
            expressions.push(bitsOf(updated(op, old, operands)));
            Bytecode.call(code, ATOMICS, "replace", TypeKind.BOOLEAN, LONG, kind, kind);
            code.ifeq(retry);
        }
    }

    private static Expr updated(AtomicOp op, Var old, List<Expr> operands) {
        return switch (op) {
            case LOAD -> old;
            case EXCHANGE -> operands.getFirst();
            case COMPARE_AND_SWAP ->
                Exprs.select(Exprs.apply(Op.EQ, bitsOf(old), bitsOf(operands.getFirst())), operands.getLast(), old);
            case ADD, MIN, MAX, AND, OR, XOR -> Exprs.apply(Op.valueOf(op.name()), old, operands.getFirst());
        };
    }

    private static Expr bitsOf(Expr value) {
        return Exprs.bitcast(value.type().unsigned(), value);
    }

    /** Pushes the segment, the layout and the offset of an access, and gives the layout's class. */
    private ClassDesc pushPlace(Scalar type, Address address) {
        String name = stored(type).name();
        ClassDesc layouts = Bytecode.describe(ValueLayout.class);
        ClassDesc layout =
                layouts.nested("Of" + name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT));
        code.getstatic(Bytecode.describe(AddressSpace.class), "BIASED", SEGMENT);
        code.getstatic(layouts, "JAVA_" + name + (type.size() > 1 ? "_UNALIGNED" : ""), layout);
        pushAddress(address);
        return layout;
    }

    private void pushAddress(Address address) {
        code.lload(locals.base(address.memory()));
        expressions.push(Exprs.cast(Scalar.I64, address.index()));
        code.loadConstant((long) address.memory().element().size()).lmul().ladd();
        if (address.offset() != 0) {
            code.loadConstant((long) address.offset()).ladd();
        }
    }

    private static TypeKind stored(Scalar type) {
        return type.size() == 1 ? TypeKind.BYTE : type.size() == 2 ? TypeKind.SHORT : Bytecode.kind(type);
    }
}
