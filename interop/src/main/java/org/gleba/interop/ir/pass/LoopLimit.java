package org.gleba.interop.ir.pass;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Program;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Site;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Target;
import org.gleba.interop.ir.Trees;
import org.gleba.interop.ir.build.Exprs;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a driver has cut a kernel's loops short. Such a driver allows all the loops of a thread so many
 * rounds together, after which each runs only once. So a last loop of two rounds tells, and no other loop pays.
 */
public final class LoopLimit {
    private final Program program;
    private final Stmt.Fault fault;

    private LoopLimit(Program program, Stmt.Fault fault) {
        this.program = program;
        this.fault = fault;
    }

    /** Null if the device has no limit, or the program no loop. */
    public static @Nullable LoopLimit of(Program program, Target target) {
        Kernel kernel = program.kernel();
        if (target.loopLimit() == 0 || !Trees.any(kernel.body(), LoopLimit::repeats)) {
            return null;
        }
        List<Parameter> parameters = new ArrayList<>(kernel.parameters());
        Memory record = null;
        Var launch = null;
        for (Parameter parameter : parameters) {
            if (parameter instanceof Parameter.LaunchNumber number) {
                launch = number.variable();
            } else if (parameter instanceof Parameter.Pointer pointer
                    && pointer.buffer() == Parameter.Pointer.FAULT_RECORD) {
                record = pointer.memory();
            }
        }
        Numbering numbers = new Numbering(kernel);
        if (launch == null) {
            launch = new Var(numbers.variables, "launch", Scalar.I64);
            parameters.add(new Parameter.LaunchNumber(launch));
        }
        if (record == null) {
            record = new Memory(numbers.memories, "fault", Memory.Space.GLOBAL, Scalar.U8, 0);
            parameters.add(new Parameter.Pointer(record, Parameter.Pointer.FAULT_RECORD));
        }
        List<Site> sites = new ArrayList<>(program.sites());
        sites.add(new Site.LoopLimit(null, target.loopLimit()));
        Expr nothing = Exprs.constant(Scalar.I64, 0);
        return new LoopLimit(
                new Program(
                        new Kernel(kernel.name(), parameters, kernel.arrays(), kernel.body()),
                        sites,
                        program.wholeBlocks()),
                new Stmt.Fault(record, launch, sites.size() - 1, nothing, nothing));
    }

    /** A float's atomics and its remainder are loops too, once they are translated. */
    private static boolean repeats(Stmt statement) {
        if (statement instanceof Stmt.Loop || statement instanceof Stmt.For || statement instanceof Stmt.Atomic) {
            return true;
        }
        return anyRemainder(Trees.inputs(statement));
    }

    private static boolean anyRemainder(List<Expr> expressions) {
        for (Expr expression : expressions) {
            if ((expression instanceof Expr.Apply apply
                            && apply.op() == Op.REM
                            && apply.type().isFloat())
                    || anyRemainder(Trees.operands(expression))) {
                return true;
            }
        }
        return false;
    }

    /** The same code, with the parameters and the site that {@link #watch} needs. */
    public Program program() {
        return program;
    }

    /** Adds the test to a form of the program's kernel, when no pass that reasons about loops is still to come. */
    public Kernel watch(Kernel form) {
        int free = new Numbering(form).variables;
        Var round = new Var(free, "round", Scalar.I32);
        Var rounds = new Var(free + 1, "rounds", Scalar.I32);
        // This is 2, which no compiler can know, since a launch's number is never negative.
        Expr sign = Exprs.apply(Op.SHR, fault.launch(), Exprs.constant(Scalar.I64, Long.SIZE - 1));
        Expr two = Exprs.add(Exprs.cast(Scalar.I32, sign), Exprs.i32(2));
        List<Stmt> body = new ArrayList<>(form.body());
        body.add(new Stmt.Assign(rounds, Exprs.i32(0)));
        Stmt count = new Stmt.Assign(rounds, Exprs.add(Exprs.add(rounds, round), Exprs.i32(1)));
        body.add(new Stmt.For(round, Exprs.i32(0), two, Exprs.i32(1), List.of(count)));
        body.add(new Stmt.If(Exprs.apply(Op.EQ, rounds, Exprs.i32(1 + 2)), List.of(), List.of(fault)));
        return form.withBody(body);
    }
}
