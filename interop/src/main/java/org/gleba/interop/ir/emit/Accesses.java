package org.gleba.interop.ir.emit;

import org.gleba.interop.ir.Stmt;

/** Writes the statements that touch memory. */
public interface Accesses {
    void load(Stmt.Load load);

    void store(Stmt.Store store);

    void atomic(Stmt.Atomic atomic);

    void fence();

    void fault(Stmt.Fault fault);
}
