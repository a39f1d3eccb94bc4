package org.gleba.interop.ir;

import java.util.List;
import org.gleba.interop.ir.Expr.Var;

/** A step of one thread. Control flow is structured, and functions have been inlined. */
public sealed interface Stmt {
    record Assign(Var target, Expr value) implements Stmt {}

    /**
     * Reads 1, 2, 4, 8 or 16 neighbouring scalars of one type: at most 16 bytes, aligned to their total size. A bool is
     * true when its byte is not 0.
     */
    record Load(List<Var> targets, Address address) implements Stmt {
        public static final int MAX_BYTES = 16;
    }

    /** The reverse of {@link Load}. */
    record Store(Address address, List<Expr> values) implements Stmt {}

    /** Has the hardware sample the first channels of an image. The coordinates are finite {@code f32}s, x first. */
    record Sample(List<Var> targets, Parameter.Image image, List<Expr> coordinates) implements Stmt {}

    record Atomic(Var old, AtomicOp op, Address address, List<Expr> operands) implements Stmt {}

    record If(Expr condition, List<Stmt> then, List<Stmt> otherwise) implements Stmt {}

    /** Runs once; a {@link Leave} inside jumps to its end. Break, continue and return are all made of these. */
    record Block(int label, List<Stmt> body) implements Stmt {}

    record Leave(int label) implements Stmt {}

    /** Runs until a {@link Leave} of a block outside it. */
    record Loop(List<Stmt> body) implements Stmt {}

    /**
     * Counts an {@code i32} or {@code i64} up from {@code from} while it is below {@code to}, and stops rather than
     * wrap. The step is positive. The body assigns neither the counter nor any variable that the bounds read.
     */
    record For(Var counter, Expr from, Expr to, Expr step, List<Stmt> body) implements Stmt {}

    /** A step that all of a block's threads have to reach. */
    sealed interface Meeting extends Stmt {
        int site();
    }

    /** Waits for the block's threads, and makes their writes to shared and global memory visible to each other. */
    record Barrier(int site) implements Meeting {}

    /** Orders this thread's accesses before and after it, as the whole device sees them. */
    record Fence() implements Stmt {}

    /** Takes a 32- or 64-bit value from another lane (an {@code i32}, modulo the warp's size). */
    record Shuffle(Var target, Expr value, Expr lane, int site) implements Meeting {}

    /** Gives a {@code u32} with a bit for each lane of the warp in which the condition holds. */
    record Ballot(Var target, Expr condition, int site) implements Meeting {}

    /**
     * Notes a failed check in the {@link FaultRecord} at the start of {@code record}, and goes on. It is always the
     * first statement of an {@link If}'s {@code otherwise}.
     *
     * @param launch an {@code i64}, as are {@code index} and {@code length}
     */
    record Fault(Memory record, Expr launch, int site, Expr index, Expr length) implements Stmt {}
}
