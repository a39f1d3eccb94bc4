package org.gleba.interop.gl.glsl;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.emit.Body;
import org.gleba.interop.ir.emit.Code;
import org.gleba.interop.ir.emit.ExpressionWriter;
import org.gleba.interop.ir.emit.Scope;
import org.gleba.interop.ir.emit.Types;

/** Spells atomics: by GLSL's function where the array's cell has it, and else by a loop of compare-and-swap. */
final class AtomicWriter {
    private final GlslDialect dialect;
    private final Types types;
    private final Scope scope;
    private final ExpressionWriter expressions;
    private final Storage storage;
    private final Places places;

    AtomicWriter(GlslDialect dialect, Body body, Storage storage, Places places) {
        this.dialect = dialect;
        this.storage = storage;
        this.places = places;
        types = new Types(dialect);
        scope = body.scope();
        expressions = body.expressions();
    }

    void write(Stmt.Atomic atomic) {
        AtomicOp op = atomic.op();
        Scalar type = atomic.old().type();
        Memory memory = atomic.address().memory();
        Cell cell = storage.cell(memory, Cell.ofAtomic(op, type));
        Code position = places.position(atomic.address(), cell.size());
        boolean typed = op == AtomicOp.MIN || op == AtomicOp.MAX || (op == AtomicOp.ADD && type.isFloat());
        if (typed && cell.scalar != type) {
            loop(atomic, cell, position);
            return;
        }
        List<Code> arguments = new ArrayList<>(List.of(places.element(memory, cell, position)));
        for (Expr operand : atomic.operands()) {
            arguments.add(types.reinterpret(expressions.write(operand), type, cell.scalar));
        }
        if (op == AtomicOp.LOAD) {
            arguments.add(types.literal(cell.scalar, 0));
        }
        Code old = Code.call(function(op), arguments.toArray(new Code[0]));
        scope.assign(scope.variable(atomic.old()), types.reinterpret(old, cell.scalar, type));
    }

    private static String function(AtomicOp op) {
        return switch (op) {
            case ADD -> "atomicAdd";
            case MIN -> "atomicMin";
            case MAX -> "atomicMax";
            case AND -> "atomicAnd";
            case LOAD, OR -> "atomicOr";
            case XOR -> "atomicXor";
            case EXCHANGE -> "atomicExchange";
            case COMPARE_AND_SWAP -> "atomicCompSwap";
        };
    }

    private void loop(Stmt.Atomic atomic, Cell cell, Code position) {
        Scalar type = atomic.old().type();
        Code element = places.element(atomic.address().memory(), cell, Code.primary("at"));
        Code old = types.reinterpret(Code.primary("seen"), cell.scalar, type);
        Code operand = expressions.write(atomic.operands().getFirst());
        Code result = Code.call(dialect.function(Op.valueOf(atomic.op().name()), type), old, Code.primary("operand"));
        scope.open("");
        scope.line("uint at = " + position + ";");
        scope.line(types.name(type) + " operand = " + operand + ";");
        scope.line(cell.type + " seen = " + element + ";");
        scope.open("for (;;)");
        scope.line(cell.type + " wanted = " + types.reinterpret(result, type, cell.scalar) + ";");
        scope.line(cell.type + " found = atomicCompSwap(" + element + ", seen, wanted);");
        scope.line("if (found == seen) break;");
        scope.line("seen = found;");
        scope.close();
        scope.assign(scope.variable(atomic.old()), old);
        scope.close();
    }
}
