package org.gleba.interop.cpu;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.VarHandle;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.build.Exprs;

/** Writes the code of one phase's statements, for one thread. */
final class StatementWriter {
    /** A loop of fewer rounds does not look out for an interruption. */
    private static final int BRIEF_LOOP = 64;
    /** How far an int loop counts between two looks. */
    private static final int STRETCH = 1 << 16;
    /** How many rounds of loops that have no counter pass between two looks. It is a power of two. */
    private static final int ROUNDS_PER_LOOK = 256;

    private final CodeBuilder code;
    private final ExpressionWriter expressions;
    private final AccessWriter accesses;
    private final int caller;
    private final int rounds;
    private final Label interrupted;
    private final boolean metered;
    private final Map<Integer, Label> blockEnds = new HashMap<>();
    private final Map<Integer, Label> exits = new LinkedHashMap<>();
    private int uncheckedRounds = 1;

    /** {@code caller} is the slot of the launching thread, and {@code rounds} that of an int which outlasts threads. */
    StatementWriter(CodeBuilder code, Locals locals, int caller, int rounds, Label interrupted, boolean metered) {
        this.metered = metered;
        this.code = code;
        this.expressions = new ExpressionWriter(code, locals);
        this.accesses = new AccessWriter(code, locals, expressions);
        this.caller = caller;
        this.rounds = rounds;
        this.interrupted = interrupted;
    }

    /** Whether a loop's counter can take another step without wrapping. */
    static Expr canStep(Var counter, Expr step) {
        Expr most = new Expr.Const(counter.type(), counter.type().max());
        return Exprs.apply(Op.LE, counter, Exprs.apply(Op.SUB, most, step));
    }

    /** Where the code so far jumps in order to leave by a label outside the phase. These are yet to be bound. */
    Map<Integer, Label> exits() {
        return exits;
    }

    void write(List<Stmt> statements) {
        for (Stmt statement : statements) {
            write(statement);
        }
    }

    private void write(Stmt statement) {
        switch (statement) {
            case Stmt.Assign assign -> expressions.assign(assign.target(), assign.value());
            case Stmt.Load load -> accesses.load(load.targets(), load.address());
            case Stmt.Store store -> accesses.store(store.address(), store.values());
            case Stmt.Atomic atomic -> accesses.atomic(atomic);
            case Stmt.Sample _ -> throw new IllegalStateException("the cpu has no hardware sampler");
            case Stmt.Fault fault -> accesses.fault(fault);
            case Stmt.Fence _ -> Bytecode.call(code, Bytecode.describe(VarHandle.class), "fullFence", TypeKind.VOID);
            case Stmt.If branch -> branch(branch);
            case Stmt.For loop -> count(loop);
            case Stmt.Leave leave -> code.goto_(target(leave.label()));
            case Stmt.Block block -> {
                Label end = code.newLabel();
                blockEnds.put(block.label(), end);
                write(block.body());
                code.labelBinding(end);
            }
            case Stmt.Loop loop -> repeat(loop);
            case Stmt.Barrier _ -> throw new IllegalStateException("a phase has no barriers");
            case Stmt.Shuffle _, Stmt.Ballot _ ->
                throw new GlebaError(ErrorKind.COMPILE, "the cpu device has no warps to shuffle in");
        }
    }

    private Label target(int label) {
        Label target = blockEnds.getOrDefault(label, exits.get(label));
        if (target == null) {
            target = code.newLabel();
            exits.put(label, target);
        }
        return target;
    }

    private void branch(Stmt.If branch) {
        Label otherwise = code.newLabel();
        Label end = code.newLabel();
        expressions.jump(branch.condition(), false, otherwise);
        write(branch.then());
        if (!branch.otherwise().isEmpty()) {
            code.goto_(end);
        }
        code.labelBinding(otherwise);
        write(branch.otherwise());
        code.labelBinding(end);
    }

    /** Only a metered loop looks out in every round, as that is much of a short body's work. */
    private void repeat(Stmt.Loop loop) {
        Label head = code.newBoundLabel();
        write(loop.body());
        if (!metered) {
            code.iinc(rounds, 1)
                    .iload(rounds)
                    .loadConstant(ROUNDS_PER_LOOK - 1)
                    .iand()
                    .ifne(head);
        }
        stopIfInterrupted();
        code.goto_(head);
    }

    /** An int loop looks out for an interruption only between stretches, each of which is a plain counted loop to the JIT. */
    private void count(Stmt.For loop) {
        Var counter = loop.counter();
        int outerRounds = uncheckedRounds;
        uncheckedRounds *= (int) CodeSize.rounds(loop, BRIEF_LOOP);
        boolean lengthy = uncheckedRounds >= BRIEF_LOOP;
        boolean everyRound = lengthy && (metered || counter.type() == Scalar.I64);
        boolean stretched = !everyRound && CodeSize.rounds(loop, STRETCH) == STRETCH;
        if (lengthy) {
            uncheckedRounds = 1;
        }
        Expr to = expressions.hold(loop.to());
        Expr step = expressions.hold(loop.step());
        expressions.assign(counter, loop.from());
        Label stretch = code.newBoundLabel();
        if (lengthy) {
            stopIfInterrupted();
        }
        Expr limit = stretched ? expressions.hold(endOfStretch(counter, to)) : to;
        Label head = code.newBoundLabel();
        Label atLimit = code.newLabel();
        Label end = code.newLabel();
        expressions.jump(Exprs.apply(Op.LT, counter, limit), false, atLimit);
        write(loop.body());
        if (everyRound) {
            stopIfInterrupted();
        }
        if (!(step instanceof Expr.Const constant && constant.bits() == 1)) {
            expressions.jump(canStep(counter, step), false, end);
        }
        expressions.assign(counter, Exprs.add(counter, step));
        code.goto_(head).labelBinding(atLimit);
        if (stretched) {
            expressions.jump(Exprs.apply(Op.LT, counter, to), true, stretch);
        }
        code.labelBinding(end);
        uncheckedRounds = outerRounds;
    }

    private static Expr endOfStretch(Var counter, Expr to) {
        Expr safe = Exprs.apply(Op.MIN, counter, new Expr.Const(Scalar.I32, Integer.MAX_VALUE - STRETCH));
        return Exprs.apply(Op.MIN, to, Exprs.add(safe, new Expr.Const(Scalar.I32, STRETCH)));
    }

    /** A thread's flag is volatile, so the JIT reads it afresh each time. */
    private void stopIfInterrupted() {
        if (metered) {
            code.aload(PhaseWriter.FRAME)
                    .iconst_1()
                    .invokevirtual(
                            Bytecode.FRAME, "spend", MethodTypeDesc.of(ConstantDescs.CD_void, ConstantDescs.CD_int));
        }
        code.aload(PhaseWriter.FRAME).invokevirtual(Bytecode.FRAME, "answerDoorbell", ConstantDescs.MTD_void);
        code.aload(caller)
                .invokevirtual(
                        Bytecode.describe(Thread.class), "isInterrupted", MethodTypeDesc.of(ConstantDescs.CD_boolean))
                .ifne(interrupted);
    }
}
