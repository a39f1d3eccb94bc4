package org.gleba.language.nodes;

import com.oracle.truffle.api.Assumption;
import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import java.util.Iterator;
import org.gleba.language.runtime.Cell;
import org.gleba.language.runtime.Global;
import org.gleba.language.runtime.Globals;
import org.gleba.language.runtime.Local;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Lease;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** A name or pattern that a declaration, loop or assignment gives a value to. */
abstract class TargetNode extends LocatedNode {
    TargetNode(Span span) {
        super(span);
    }

    abstract void write(VirtualFrame frame, Object value);

    void writeLong(VirtualFrame frame, long value) {
        write(frame, value);
    }

    void writeDouble(VirtualFrame frame, double value) {
        write(frame, value);
    }

    boolean isWritable() {
        return true;
    }

    /** Writes to a local name. */
    static final class ToLocal extends TargetNode {
        private final CellAccess access;
        private final Local local;
        private final int slot;
        private final Mode mode;

        /** Null for a temporary, whose one reader takes over its hold. */
        private final @Nullable Holdings holdings;

        enum Mode {
            /** The name is new each time: a parameter, a loop's variable or a caught error. */
            BIND,
            /** The block has made the name's cell already, so that functions before it can capture it. */
            DECLARE,
            ASSIGN
        }

        ToLocal(Span span, CellAccess access, @Nullable Holdings holdings, Mode mode) {
            super(span);
            this.holdings = holdings;
            this.access = access;
            this.local = access.local();
            this.slot = local.slot();
            this.mode = mode;
        }

        private Cell cell(VirtualFrame frame) {
            if (mode == Mode.BIND) {
                frame.setObject(slot, new Cell());
            }
            Cell cell = access.cell(frame);
            if (mode == Mode.ASSIGN && !cell.isSet()) {
                CompilerDirectives.transferToInterpreter();
                throw fail(NameErrors.tooEarly(local.name()));
            }
            return cell;
        }

        @Override
        void write(VirtualFrame frame, Object value) {
            if (local.isCaptured()) {
                cell(frame).set(value);
            } else if (holdings != null) {
                holdings.store(frame, slot, value);
            } else {
                frame.setObject(slot, value);
            }
        }

        @Override
        void writeLong(VirtualFrame frame, long value) {
            if (local.isCaptured()) {
                cell(frame).setLong(value);
            } else {
                vacate(frame);
                frame.setLong(slot, value);
            }
        }

        @Override
        void writeDouble(VirtualFrame frame, double value) {
            if (local.isCaptured()) {
                cell(frame).setDouble(value);
            } else {
                vacate(frame);
                frame.setDouble(slot, value);
            }
        }

        private void vacate(VirtualFrame frame) {
            if (holdings != null) {
                holdings.vacate(frame, slot);
            }
        }
    }

    /** Refuses an assignment to a local {@code let}. */
    static final class ToFixed extends TargetNode {
        private final String name;

        ToFixed(Span span, String name) {
            super(span);
            this.name = name;
        }

        @Override
        void write(VirtualFrame frame, Object value) {
            CompilerDirectives.transferToInterpreter();
            throw fail(NameErrors.fixed(name));
        }

        @Override
        boolean isWritable() {
            return false;
        }
    }

    /** Defines a top-level name. */
    static final class Define extends TargetNode {
        private final Globals globals;
        private final Global global;
        private final boolean variable;

        Define(Span span, Globals globals, String name, boolean variable) {
            super(span);
            this.globals = globals;
            this.global = globals.global(name);
            this.variable = variable;
        }

        @Override
        void write(VirtualFrame frame, Object value) {
            globals.define(global, value, variable);
        }
    }

    /** Assigns to a top-level name. */
    static final class ToGlobal extends TargetNode {
        private final Global global;
        private final Scope scope;

        @CompilationFinal
        private Assumption isVariable = Assumption.NEVER_VALID;

        ToGlobal(Span span, Global global, Scope scope) {
            super(span);
            this.global = global;
            this.scope = scope;
        }

        private Cell cell() {
            if (!isVariable.isValid()) {
                CompilerDirectives.transferToInterpreterAndInvalidate();
                Assumption definition = global.definition();
                if (!global.isVariable()) {
                    throw fail(
                            global.isSet()
                                    ? NameErrors.fixed(global.name())
                                    : NameErrors.undeclared(global.name(), scope));
                }
                isVariable = definition;
            }
            return global;
        }

        @Override
        void write(VirtualFrame frame, Object value) {
            cell().set(value);
        }

        @Override
        void writeLong(VirtualFrame frame, long value) {
            cell().setLong(value);
        }

        @Override
        void writeDouble(VirtualFrame frame, double value) {
            cell().setDouble(value);
        }

        @Override
        boolean isWritable() {
            return global.isVariable();
        }
    }

    /** {@code [a, b]}. */
    static final class Unpack extends TargetNode {
        @Children
        private final TargetNode[] targets;

        Unpack(Span span, TargetNode[] targets) {
            super(span);
            this.targets = targets;
        }

        @Override
        @ExplodeLoop
        void write(VirtualFrame frame, Object value) {
            ListValue items = value instanceof ListValue list && list.size() == targets.length ? list : unpack(value);
            for (int i = 0; i < targets.length; i++) {
                targets[i].write(frame, Lease.escape(items.get(i)));
            }
        }

        @TruffleBoundary
        private ListValue unpack(Object value) {
            try {
                Iterator<Object> source = Values.tryIterate(value);
                if (source == null) {
                    throw Errors.type("cannot unpack " + Values.describe(value));
                }
                ListValue items = ListValue.of();
                while (items.size() < targets.length && source.hasNext()) {
                    items.push(source.next());
                }
                if (items.size() < targets.length || source.hasNext()) {
                    throw Errors.value("expected " + Errors.count(targets.length, "item") + " to unpack, but there "
                            + (source.hasNext() ? "are more" : (items.size() == 1 ? "is " : "are ") + items.size()));
                }
                return items;
            } catch (RuntimeException | VirtualMachineError e) {
                throw fail(e);
            }
        }
    }
}
