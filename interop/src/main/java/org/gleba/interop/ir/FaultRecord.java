package org.gleba.interop.ir;

/**
 * Where a {@link Stmt.Fault} writes, as byte offsets. The thread whose compare-and-swap turns the site from 0 into
 * {@code site + 1} fills in the rest; any other writes nothing.
 */
public final class FaultRecord {
    /** An {@code i32}. */
    public static final int SITE = 0;
    /** Three {@code i32}s: the thread's global id. */
    public static final int THREAD = 4;
    /** An {@code i64}, as are the next two. */
    public static final int LAUNCH = 16;

    public static final int INDEX = 24;
    public static final int LENGTH = 32;
    public static final int SIZE = 40;

    private FaultRecord() {}
}
