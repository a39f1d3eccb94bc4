package org.gleba.interop.gpu;

import org.jspecify.annotations.Nullable;

/** A buffer or texture that a piece of OpenGL work borrows. During {@link Graphics#use} it tells where that is. */
public final class Loan {
    /** The least that OpenGL promises as an attribute's stride. */
    private static final long LONGEST_STRIDE = 2048;

    final @Nullable Buffer buffer;
    final @Nullable Texture texture;
    final boolean read;
    final boolean written;
    private final boolean strided;
    private long alignment = Integer.BYTES;
    private int name;
    private long offset;
    private long stride;

    private Loan(@Nullable Buffer buffer, @Nullable Texture texture, boolean read, boolean written, boolean strided) {
        this.buffer = buffer;
        this.texture = texture;
        this.read = read;
        this.written = written;
        this.strided = strided;
    }

    /** Its elements in C order, with no gaps. So are they for the other kinds of loan but {@link #rows}. */
    public static Loan read(Buffer buffer) {
        return new Loan(buffer, null, true, false, false);
    }

    /** As {@link #read(Buffer)}, but the entries on its first axis are {@link #stride} bytes apart. */
    public static Loan rows(Buffer buffer) {
        return new Loan(buffer, null, true, false, true);
    }

    /** The work writes every element, and reads none. */
    public static Loan overwritten(Buffer buffer) {
        return new Loan(buffer, null, false, true, false);
    }

    public static Loan updated(Buffer buffer) {
        return new Loan(buffer, null, true, true, false);
    }

    public static Loan read(Texture texture) {
        return new Loan(null, texture, true, false, false);
    }

    public static Loan updated(Texture texture) {
        return new Loan(null, texture, true, true, false);
    }

    /** Asks for an offset that is a multiple of so many bytes, rather than of 4. */
    public Loan alignedTo(int bytes) {
        alignment = bytes;
        return this;
    }

    /** OpenGL's name for the buffer or texture; 0 for a buffer with no elements. */
    public int name() {
        return name;
    }

    /** In bytes. */
    public long offset() {
        return offset;
    }

    /** In bytes, from one entry on the first axis to the next. */
    public long stride() {
        return stride;
    }

    /** Whether the work can take the view as it lies in memory. */
    boolean suits(Buffer view) {
        if (view.offset % alignment != 0) {
            return false;
        } else if (view.isContiguous() || !strided) {
            return view.isContiguous();
        }
        long step = view.stride(0) * view.dtype().size();
        return step > 0
                && step <= LONGEST_STRIDE
                && step % alignment == 0
                && Views.range(view, 0, 0, 1).isContiguous();
    }

    void placeIn(int object) {
        name = object;
    }

    void placeIn(int object, Buffer view) {
        name = object;
        offset = view.offset;
        stride = view.isContiguous()
                ? view.bytes() / (view.rank() == 0 ? 1 : view.extent(0))
                : view.stride(0) * view.dtype().size();
    }
}
