package org.gleba.interop.ir.pass;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gleba.interop.ir.build.Exprs.add;
import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.cast;
import static org.gleba.interop.ir.build.Exprs.constant;
import static org.gleba.interop.ir.build.Exprs.i32;
import static org.gleba.interop.ir.testing.Sketch.X;

import java.util.List;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.VectorType;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.testing.Sketch;
import org.junit.jupiter.api.Test;

class VerifierTest {
    private static final Var INT = new Var(1, "n", Scalar.I32);
    private static final Var PARAMETER = new Var(0, "p", Scalar.I32);
    private static final Memory PAIRS = new Memory(0, "pairs", Memory.Space.GLOBAL, new VectorType(Scalar.I32, 2), 0);
    private static final Memory OWN = new Memory(1, "own", Memory.Space.PRIVATE, Scalar.I32, 4);
    private static final Expr LONG = constant(Scalar.I64, 1);
    private static final Stmt SET = new Stmt.Assign(INT, i32(1));

    @Test
    void refusesWrongExpressions() {
        refuses("expected i32", new Stmt.Assign(INT, LONG));
        refuses("expected i32", new Stmt.Assign(INT, apply(Op.ADD, X, LONG)));
        refuses("number of operands", new Stmt.Assign(INT, apply(Op.ADD, X)));
        refuses("wrong type", new Stmt.Assign(INT, apply(Op.SQRT, X)));
        refuses("stray bits", new Stmt.Assign(INT, new Expr.Const(Scalar.I32, 1L << 31)));
        refuses("16-bit", new Stmt.Assign(INT, new Expr.Cast(Scalar.I32, constant(Scalar.F16, 1))));
        refuses("between sizes", new Stmt.Assign(INT, new Expr.Bitcast(Scalar.I32, LONG)));
        refuses("expected bool", new Stmt.Assign(INT, new Expr.Select(Scalar.I32, X, X, X)));
        refuses("no axis", new Stmt.Assign(INT, Exprs.position(Coordinate.LOCAL_ID, 3)));
    }

    @Test
    void refusesWrongVariables() {
        refuses("before it is assigned", new Stmt.Assign(INT, INT));
        refuses("two types", SET, new Stmt.Assign(new Var(INT.id(), "n", Scalar.I64), LONG));
        refuses("is assigned", new Stmt.Assign(PARAMETER, X));
    }

    @Test
    void refusesWrongControl() {
        Var counter = new Var(2, "i", Scalar.I32);
        refuses("not inside", new Stmt.Block(0, List.of()), new Stmt.Leave(0));
        refuses("reused label", new Stmt.Block(0, List.of(new Stmt.Block(0, List.of()))));
        refuses("is assigned", new Stmt.For(INT, i32(0), X, i32(1), List.of(SET)));
        refuses("is assigned", SET, new Stmt.For(counter, i32(0), add(INT, X), i32(1), List.of(SET)));
        refuses("not positive", new Stmt.For(counter, i32(0), X, i32(0), List.of()));
        Stmt fault = new Stmt.Fault(PAIRS, LONG, 0, LONG, LONG);
        refuses("starts no otherwise", new Stmt.If(Exprs.TRUE, List.of(fault), List.of()));
        refuses("starts no otherwise", new Stmt.If(Exprs.TRUE, List.of(), List.of(SET, fault)));
    }

    @Test
    void refusesWrongAccesses() {
        Memory stranger = new Memory(7, "stranger", Memory.Space.GLOBAL, Scalar.I32, 0);
        refuses("undeclared", new Stmt.Load(List.of(INT), new Address(stranger, X, 0)));
        refuses("outside its element", new Stmt.Load(List.of(INT), new Address(PAIRS, X, 8)));
        refuses("misaligned", new Stmt.Load(List.of(INT), new Address(PAIRS, X, 2)));
        refuses("power of two", new Stmt.Store(new Address(OWN, X, 0), List.of(X, X, X)));
        refuses("neither i32 nor i64", new Stmt.Store(new Address(OWN, cast(Scalar.U32, X), 0), List.of(X)));
        refuses("private memory", new Stmt.Atomic(INT, AtomicOp.ADD, new Address(OWN, X, 0), List.of(X)));
        refuses("number of operands", new Stmt.Atomic(INT, AtomicOp.ADD, new Address(PAIRS, X, 0), List.of()));
    }

    @Test
    void refusesSharedArraysWithoutABarrier() {
        Sketch sketch = new Sketch();
        sketch.code.array("tile", Memory.Space.SHARED, Scalar.F32, 4);
        assertThatThrownBy(sketch::kernel).hasMessageContaining("not cooperative");
    }

    private static void refuses(String problem, Stmt... body) {
        List<Parameter> parameters = List.of(new Parameter.Pointer(PAIRS, 0), new Parameter.Value(PARAMETER, 0));
        Kernel kernel = new Kernel("broken", parameters, List.of(OWN), List.of(body));
        assertThatThrownBy(() -> Verifier.verify(kernel))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining(problem);
    }
}
