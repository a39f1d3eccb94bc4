package org.gleba.interop.ir.emit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;

/** Spells accesses through pointers. An array of vectors or structs is an array of bytes in C. */
final class PointerAccesses implements Accesses {
    private final CDialect dialect;
    private final Types types;
    private final CHelpers helpers;
    private final Scope scope;
    private final ExpressionWriter expressions;
    private final Map<Integer, Integer> alignments = new HashMap<>();

    PointerAccesses(CDialect dialect, CHelpers helpers, Body body) {
        this.dialect = dialect;
        this.types = new Types(dialect);
        this.helpers = helpers;
        this.scope = body.scope();
        this.expressions = body.expressions();
    }

    /** What the C array is made of. */
    static Scalar unit(Memory memory) {
        return memory.element() instanceof Scalar scalar ? Types.stored(scalar) : Scalar.U8;
    }

    /** What the accesses so far need. */
    int alignment(Memory memory) {
        return alignments.getOrDefault(memory.id(), Math.min(memory.element().alignment(), Stmt.Load.MAX_BYTES));
    }

    @Override
    public void load(Stmt.Load load) {
        List<Var> targets = load.targets();
        Scalar type = Types.stored(targets.getFirst().type());
        if (targets.size() == 1) {
            scope.receive(targets.getFirst(), place(load.address(), type));
            return;
        }
        Scalar carrier = carrier(type, targets.size());
        int perLane = carrier.size() / type.size();
        int lanes = targets.size() / perLane;
        Code source = vectorPlace(load.address(), carrier, lanes);
        scope.open("");
        scope.line(dialect.vectorType(carrier, lanes) + " lanes = " + source + ";");
        for (int i = 0; i < targets.size(); i++) {
            Code lane = Code.primary("lanes." + dialect.lane(i / perLane));
            scope.receive(
                    targets.get(i), types.convert(shifted(lane, ">>", i % perLane * type.width()), carrier, type));
        }
        scope.close();
    }

    @Override
    public void store(Stmt.Store store) {
        List<Expr> values = store.values();
        Scalar type = Types.stored(values.getFirst().type());
        if (values.size() == 1) {
            scope.assign(place(store.address(), type), expressions.write(values.getFirst()));
            return;
        }
        Scalar carrier = carrier(type, values.size());
        int perLane = carrier.size() / type.size();
        Code[] lanes = new Code[values.size() / perLane];
        for (int i = 0; i < values.size(); i++) {
            Code value = expressions.write(values.get(i));
            if (perLane > 1) {
                value = value.as(types.name(type.unsigned())).as(types.name(carrier));
            }
            value = shifted(value, "<<", i % perLane * type.width());
            lanes[i / perLane] = i % perLane == 0 ? value : lanes[i / perLane].infix("|", value);
        }
        Code vector = Code.call(dialect.vectorConstructor(carrier, lanes.length), lanes);
        scope.assign(vectorPlace(store.address(), carrier, lanes.length), vector);
    }

    @Override
    public void atomic(Stmt.Atomic atomic) {
        Scalar type = atomic.old().type();
        AtomicOp op = atomic.op();
        Address address = atomic.address();
        Code result;
        if (op == AtomicOp.LOAD) {
            result =
                    pointer(address, "volatile ", types.name(type), type.size()).prefix("*");
        } else if (dialect.atomic(op, type) != null) {
            result = builtInAtomic(atomic, type);
        } else if (type.isFloat() && op != AtomicOp.EXCHANGE && op != AtomicOp.COMPARE_AND_SWAP) {
            result = Code.call(
                    helpers.floatAtomic(op, type, address.memory().space()),
                    pointer(address, type.unsigned()),
                    expressions.write(atomic.operands().getFirst()));
        } else {
            result = builtInAtomic(atomic, type.unsigned());
        }
        scope.assign(scope.variable(atomic.old()), result);
    }

    @Override
    public void fence() {
        scope.line(helpers.fence() + "();");
    }

    @Override
    public void fault(Stmt.Fault fault) {
        scope.line(helpers.fault() + "(" + scope.memory(fault.record()) + ", " + fault.site() + ", "
                + expressions.write(fault.launch()) + ", " + expressions.write(fault.index()) + ", "
                + expressions.write(fault.length()) + (dialect.originParameter() == null ? "" : ", origin") + ");");
    }

    private Code builtInAtomic(Stmt.Atomic atomic, Scalar as) {
        Scalar type = atomic.old().type();
        Code[] arguments = new Code[1 + atomic.operands().size()];
        arguments[0] = pointer(atomic.address(), as);
        for (int i = 1; i < arguments.length; i++) {
            arguments[i] = types.reinterpret(expressions.write(atomic.operands().get(i - 1)), type, as);
        }
        String function = Objects.requireNonNull(dialect.atomic(atomic.op(), as));
        return types.reinterpret(Code.call(function, arguments), as, type);
    }

    /** More scalars than a vector has lanes travel packed into words. */
    private Scalar carrier(Scalar type, int count) {
        return count <= dialect.maxLanes() ? type : Scalar.U32;
    }

    private Code shifted(Code value, String operator, int bits) {
        return bits == 0 ? value : value.infix(operator, number(bits));
    }

    private Code place(Address address, Scalar type) {
        if (isElement(address, type)) {
            return Code.primary(scope.memory(address.memory()) + "[" + expressions.write(address.index()) + "]");
        }
        return pointer(address, type).prefix("*");
    }

    private Code vectorPlace(Address address, Scalar element, int lanes) {
        return pointer(address, "", dialect.vectorType(element, lanes), element.size() * lanes)
                .prefix("*");
    }

    private static boolean isElement(Address address, Scalar type) {
        Memory memory = address.memory();
        return address.offset() == 0 && memory.element() instanceof Scalar && unit(memory) == type;
    }

    private Code pointer(Address address, Scalar type) {
        return isElement(address, type) ? start(address) : pointer(address, "", types.name(type), type.size());
    }

    private Code pointer(Address address, String qualifier, String type, int size) {
        Memory memory = address.memory();
        alignments.put(memory.id(), Math.max(size, alignment(memory)));
        String space = dialect.pointerSpace(memory.space());
        Code at = start(address);
        if (address.offset() != 0) {
            Code bytes = unit(memory).size() == 1 ? at : at.as(space + types.name(Scalar.U8) + "*");
            at = bytes.infix("+", number(address.offset()));
        }
        return at.as(qualifier + space + type + "*");
    }

    /** A pointer to the element, of the C array's own type. */
    private Code start(Address address) {
        Memory memory = address.memory();
        Code index = expressions.write(address.index());
        if (!(memory.element() instanceof Scalar)) {
            if (memory.space() == Memory.Space.GLOBAL) {
                index = types.convert(index, address.index().type(), Scalar.I64);
            }
            index = index.infix("*", number(memory.element().size()));
        }
        return Code.primary(scope.memory(memory)).infix("+", index);
    }

    private Code number(int value) {
        return types.literal(Scalar.I32, value);
    }
}
