package org.gleba.interop.cpu;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;

/** Writes a phase's {@link Code#run}: the loop over its threads, and what each needs around the statements. */
final class PhaseWriter {
    static final int FRAME = 1;
    /** The parameter {@code from}, which the loop counts up. */
    private static final int THREAD = 2;

    private static final int END = 3;

    private final CodeBuilder code;
    private final Layout layout;
    private final Phases phases;
    private final int number;
    private final Phase phase;
    private final Locals locals;
    private final Map<String, Integer> fieldSlots = new HashMap<>();

    PhaseWriter(CodeBuilder code, Layout layout, Phases phases, int number) {
        this.code = code;
        this.layout = layout;
        this.phases = phases;
        this.number = number;
        this.phase = phases.list().get(number);
        this.locals = new Locals(code);
    }

    void write() {
        int next = code.allocateLocal(TypeKind.INT);
        int earliest = code.allocateLocal(TypeKind.INT);
        int rounds = code.allocateLocal(TypeKind.INT);
        code.loadConstant(Code.DONE).istore(earliest);
        code.iconst_0().istore(rounds);
        readFrame();
        // Once it knows that the counter is not negative, the JIT shares address arithmetic between threads.
        code.iload(THREAD).iconst_0();
        Operations.write(code, Op.MAX, Scalar.I32);
        code.istore(THREAD);

        Label head = code.newBoundLabel();
        Label threadDone = code.newLabel();
        Label done = code.newLabel();
        Label interrupted = code.newLabel();
        code.iload(THREAD).iload(END).if_icmpge(done);
        if (layout.cooperative()) {
            code.aload(field("phases")).iload(THREAD).iaload().istore(next);
            code.iload(next).loadConstant(number).if_icmpne(threadDone);
        }
        enterThread();
        writeBody(next, rounds, interrupted);
        leaveThread(next);
        code.labelBinding(threadDone);
        if (layout.cooperative() || layout.threadByThread()) {
            code.iload(earliest).iload(next);
            Operations.write(code, Op.MIN, Scalar.I32);
            code.istore(earliest);
        }
        code.iinc(THREAD, 1).goto_(head);
        code.labelBinding(done).iload(earliest).ireturn();
        code.labelBinding(interrupted).loadConstant(Code.DONE).ireturn();
    }

    private void writeBody(int next, int rounds, Label interrupted) {
        StatementWriter statements =
                new StatementWriter(code, locals, field("caller"), rounds, interrupted, layout.metered());
        statements.write(phase.body());
        Label end = code.newLabel();
        code.loadConstant(phases.after(number)).istore(next);
        for (Map.Entry<Integer, Label> exit : statements.exits().entrySet()) {
            code.goto_(end).labelBinding(exit.getValue());
            code.loadConstant(phases.entry(exit.getKey())).istore(next);
        }
        code.labelBinding(end);
    }

    /** Puts all that is the same for every thread into locals. */
    private void readFrame() {
        readField("caller", Bytecode.describe(Thread.class));
        readField("words", ConstantDescs.CD_long.arrayType());
        readField("positions", ConstantDescs.CD_int.arrayType());
        if (layout.cooperative()) {
            readField("phases", ConstantDescs.CD_int.arrayType());
            readField("localIds", ConstantDescs.CD_int.arrayType());
        }
        for (Var variable : phase.variables()) {
            Scalar type = variable.type();
            if (layout.word(variable) >= 0) {
                pushWord(layout.word(variable));
                Conversions.cast(code, Scalar.U64, type.unsigned());
                Conversions.bitcast(code, type.unsigned(), type);
                locals.store(variable);
            } else if (layout.saved().contains(variable)) {
                readField(savedArray(variable), Bytecode.kind(type).upperBound().arrayType());
            }
        }
        for (Memory memory : phase.memories()) {
            if (!isPerThread(memory)) {
                setBase(memory);
            }
        }
        setPositions(false);
    }

    private void enterThread() {
        setPositions(true);
        for (Memory memory : phase.memories()) {
            if (isPerThread(memory)) {
                setBase(memory);
            }
        }
        for (Var variable : phase.variables()) {
            if (layout.saved().contains(variable)) {
                pushSavedPlace(variable);
                code.arrayLoad(Bytecode.kind(variable.type()));
                locals.store(variable);
            }
        }
    }

    private void leaveThread(int next) {
        for (Var variable : phase.variables()) {
            if (layout.saved().contains(variable) && phase.writes(variable)) {
                pushSavedPlace(variable);
                locals.load(variable);
                code.arrayStore(Bytecode.kind(variable.type()));
            }
        }
        if (layout.cooperative()) {
            code.aload(field("phases")).iload(THREAD).iload(next).iastore();
        }
    }

    private boolean isPerThread(Memory memory) {
        return layout.cooperative() && memory.space() == Memory.Space.PRIVATE;
    }

    private void setBase(Memory memory) {
        int place = layout.place(memory);
        if (memory.space() == Memory.Space.GLOBAL) {
            pushWord(place);
            pushWord(place + 1);
        } else {
            code.aload(FRAME).getfield(Bytecode.FRAME, "scratch", ConstantDescs.CD_long);
            code.loadConstant((long) place);
        }
        code.ladd();
        if (isPerThread(memory)) {
            code.iload(THREAD)
                    .i2l()
                    .loadConstant((long) layout.privateBytes())
                    .lmul()
                    .ladd();
        }
        code.loadConstant(AddressSpace.MASK)
                .land()
                .loadConstant(AddressSpace.BIAS)
                .ladd();
        code.lstore(locals.base(memory));
    }

    /** Sets the positions that differ between the loop's threads, or those that do not. */
    private void setPositions(boolean perThread) {
        for (Coordinate coordinate : Coordinate.values()) {
            for (int axis = 0; axis < 3; axis++) {
                if (phase.uses(coordinate, axis) && varies(coordinate, axis) == perThread) {
                    pushPosition(coordinate, axis);
                    code.istore(locals.position(coordinate, axis));
                }
            }
        }
    }

    private boolean varies(Coordinate coordinate, int axis) {
        return switch (coordinate) {
            case GLOBAL_ID, LOCAL_ID -> layout.cooperative() || axis == 0;
            case BLOCK_ID -> !layout.cooperative() && axis == 0;
            case BLOCK_SIZE, GLOBAL_SIZE -> false;
        };
    }

    private void pushPosition(Coordinate coordinate, int axis) {
        boolean ofBlock = coordinate == Coordinate.LOCAL_ID || coordinate == Coordinate.BLOCK_ID;
        if (layout.cooperative() && varies(coordinate, axis)) {
            code.aload(field("localIds")).iload(THREAD);
            code.loadConstant(axis * CpuDevice.MAX_BLOCK).iadd().iaload();
            if (coordinate == Coordinate.GLOBAL_ID) {
                pushStoredPosition(coordinate, axis);
                code.iadd();
            }
        } else if (!layout.cooperative() && ofBlock) {
            pushPosition(Coordinate.GLOBAL_ID, axis);
            pushStoredPosition(Coordinate.BLOCK_SIZE, axis);
            Operations.write(code, coordinate == Coordinate.LOCAL_ID ? Op.REM : Op.DIV, Scalar.I32);
        } else if (varies(coordinate, axis)) {
            code.iload(THREAD);
        } else {
            pushStoredPosition(coordinate, axis);
        }
    }

    private void pushStoredPosition(Coordinate coordinate, int axis) {
        code.aload(field("positions"))
                .loadConstant(Frame.slot(coordinate, axis))
                .iaload();
    }

    private void pushWord(int word) {
        code.aload(field("words")).loadConstant(word).laload();
    }

    private void pushSavedPlace(Var variable) {
        code.aload(field(savedArray(variable))).loadConstant(layout.saved().start(variable));
        if (layout.cooperative()) {
            code.iload(THREAD).iadd();
        }
    }

    private static String savedArray(Var variable) {
        return Bytecode.kind(variable.type()).upperBound().displayName() + "s";
    }

    private void readField(String name, ClassDesc type) {
        if (!fieldSlots.containsKey(name)) {
            fieldSlots.put(name, code.allocateLocal(TypeKind.REFERENCE));
            code.aload(FRAME).getfield(Bytecode.FRAME, name, type).astore(field(name));
        }
    }

    private int field(String name) {
        return Objects.requireNonNull(fieldSlots.get(name));
    }
}
