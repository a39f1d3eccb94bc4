package org.gleba.interop.gl.glsl;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.glsl.GlslFeatures.Extension;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;

/** Chooses the {@link Cell}s of each of a kernel's arrays and buffers, from how it accesses them. */
final class Storage {
    private final Kernel kernel;
    private final GlslFeatures features;
    private final Map<Integer, Use> uses = new LinkedHashMap<>();
    private final Set<Cell> jointCells = EnumSet.noneOf(Cell.class);

    private static final class Use {
        final Memory memory;
        final Set<Cell> moves = EnumSet.noneOf(Cell.class);
        final Set<Cell> atomics = EnumSet.noneOf(Cell.class);
        final Set<Cell> chosen = EnumSet.noneOf(Cell.class);
        boolean read;
        boolean written;
        boolean joint;
        boolean narrowStores;

        Use(Memory memory) {
            this.memory = memory;
        }
    }

    Storage(Kernel kernel, GlslFeatures features) {
        this.kernel = kernel;
        this.features = features;
        scan(kernel.body());
        int blocks = 0;
        for (Use use : uses.values()) {
            if (use.memory.space() == Memory.Space.GLOBAL) {
                use.chosen.addAll(use.moves);
                use.chosen.addAll(use.atomics);
                blocks += use.chosen.size();
            } else {
                use.chosen.add(onlyCell(use));
            }
        }
        economise(blocks);
    }

    private void scan(List<Stmt> body) {
        for (Stmt statement : body) {
            if (statement instanceof Stmt.Load load) {
                Use use = use(load.address().memory());
                int bytes =
                        load.targets().size() * load.targets().getFirst().type().size();
                use.moves.add(Cell.ofSize(Math.max(bytes, Integer.BYTES)));
                use.read = true;
            } else if (statement instanceof Stmt.Store store) {
                Use use = use(store.address().memory());
                Cell cell = Cell.ofSize(
                        store.values().size() * store.values().getFirst().type().size());
                use.narrowStores |= cell.size() < Integer.BYTES;
                use.moves.add(exists(cell) && (cell.size() >= Integer.BYTES || isGlobal(use)) ? cell : Cell.WORD);
                use.written = true;
            } else if (statement instanceof Stmt.Atomic atomic) {
                Use use = use(atomic.address().memory());
                Cell cell = Cell.ofAtomic(atomic.op(), atomic.old().type());
                use.atomics.add(exists(cell) ? cell : plain(cell));
                use.read = true;
                use.written = true;
            } else if (statement instanceof Stmt.Fault fault) {
                use(fault.record()).moves.add(Cell.WORD);
            }
            for (List<Stmt> inner : Trees.bodies(statement)) {
                scan(inner);
            }
        }
    }

    private Use use(Memory memory) {
        Use use = uses.get(memory.id());
        if (use == null) {
            use = new Use(memory);
            uses.put(memory.id(), use);
        }
        return use;
    }

    private static boolean isGlobal(Use use) {
        return use.memory.space() == Memory.Space.GLOBAL;
    }

    private boolean exists(Cell cell) {
        return cell.extension == null || features.has(cell.extension);
    }

    private static Cell plain(Cell atomic) {
        return atomic.size() == Long.BYTES ? Cell.ULONG : Cell.WORD;
    }

    /** A shared or private array can be declared only once. */
    private Cell onlyCell(Use use) {
        if (use.atomics.isEmpty()) {
            boolean alike = use.moves.size() == 1 && use.memory.space() == Memory.Space.SHARED;
            return alike ? use.moves.iterator().next() : Cell.WORD;
        }
        Set<Cell> all = EnumSet.copyOf(use.atomics);
        all.addAll(use.moves);
        if (use.atomics.contains(Cell.ULONG) || use.atomics.contains(Cell.LONG) || use.atomics.contains(Cell.DOUBLE)) {
            if (all.contains(Cell.WORD) || all.contains(Cell.INT) || all.contains(Cell.FLOAT)) {
                throw refusal(
                        "a shared array with 64-bit atomics has narrower fields too",
                        "give those an array of their own");
            }
            return Cell.ULONG;
        } else if (use.atomics.contains(Cell.INT)) {
            return Cell.INT;
        }
        boolean onlyAdds = use.atomics.equals(Set.of(Cell.FLOAT)) && use.memory.element() == Scalar.F32;
        return onlyAdds ? Cell.FLOAT : Cell.WORD;
    }

    /** Until the driver has blocks enough, one buffer after another gives up its faster cells, and then its binding. */
    private void economise(int wanted) {
        int blocks = wanted;
        for (Use use : uses.values()) {
            if (blocks > features.storageBlocks() && isGlobal(use) && use.chosen.size() > 1) {
                blocks -= use.chosen.size();
                choosePlainCells(use);
                blocks += use.chosen.size();
            }
        }
        for (Use use : uses.values()) {
            if (blocks + jointCells.size() > features.storageBlocks() && isGlobal(use)) {
                blocks -= use.chosen.size();
                choosePlainCells(use);
                jointCells.addAll(use.chosen);
                use.joint = true;
            }
        }
    }

    private static void choosePlainCells(Use use) {
        use.chosen.clear();
        if (!use.moves.isEmpty()) {
            use.chosen.add(Cell.WORD);
        }
        for (Cell cell : use.atomics) {
            use.chosen.add(plain(cell));
        }
    }

    /** Whether the kernel finds it in the {@link JointBuffer}. */
    boolean isJoint(Memory memory) {
        Use use = uses.get(memory.id());
        return use != null && use.joint;
    }

    /** None if every buffer has a binding of its own. */
    Set<Cell> jointCells() {
        return jointCells;
    }

    private GlebaError refusal(String reason, String hint) {
        return new GlebaError(ErrorKind.COMPILE, "kernel " + kernel.name() + " cannot run on OpenGL: " + reason, hint);
    }

    /** None for what the kernel never touches. */
    Set<Cell> cells(Memory memory) {
        Use use = uses.get(memory.id());
        return use == null ? Set.of() : use.chosen;
    }

    /** The cell through which an access goes that would like {@code wanted}. */
    Cell cell(Memory memory, Cell wanted) {
        Set<Cell> cells = cells(memory);
        if (cells.contains(wanted)) {
            return wanted;
        } else if (memory.space() != Memory.Space.GLOBAL) {
            return cells.iterator().next();
        }
        return wanted.lanes == 1 ? plain(wanted) : Cell.WORD;
    }

    /** Whether some store replaces only a part of a word. */
    boolean hasNarrowStores(Memory memory) {
        return use(memory).narrowStores;
    }

    /** Whether threads may pass values to each other through it. */
    boolean isExchanged(Memory memory) {
        Use use = use(memory);
        return use.read && use.written;
    }

    Set<Extension> extensions() {
        Set<Extension> extensions = EnumSet.noneOf(Extension.class);
        for (Use use : uses.values()) {
            for (Cell cell : use.chosen) {
                if (cell.extension != null) {
                    extensions.add(cell.extension);
                }
            }
        }
        return extensions;
    }
}
