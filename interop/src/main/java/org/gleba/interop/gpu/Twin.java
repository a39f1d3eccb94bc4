package org.gleba.interop.gpu;

import org.jspecify.annotations.Nullable;

/**
 * The graphics API's side of a block. One side has the bytes at a time: the context from when it {@linkplain #claim
 * claims} them, which every use of the block does, and the graphics API from when they are {@linkplain #lend lent}. This
 * class is the case of a {@code gl} context, where both sides are one. The context's lock guards it.
 */
class Twin {
    final DeviceContext context;
    final Block block;

    /** OpenGL's name for the object, or 0 for Direct3D's. */
    final int name;

    /** For an application's object: raises an error if that is no longer what was imported. */
    @Nullable
    Runnable check;

    /** Whether an application knows the object, and so may change it unseen. */
    boolean known;

    Twin(DeviceContext context, Block block, int name) {
        this.context = context;
        this.block = block;
        this.name = name;
        block.twin = this;
        context.hasTwins = true;
    }

    /** Whether both sides work on the same memory. */
    boolean isShared() {
        return true;
    }

    final void verify() {
        if (check != null) {
            check.run();
        }
    }

    /** This may come in the midst of an operation, and so waits for no queue that the operation could be on. */
    void claim() {
        verify();
    }

    /** Comes before graphics work that follows the queue's. What is mapped, the caller then unmaps. */
    void lend(boolean written, Queue queue) {
        order(context.timeline, block, written, queue);
    }

    /** In a {@code gl} context, graphics work is an operation like any other. */
    static void order(Timeline timeline, Block block, boolean written, Queue queue) {
        timeline.tick(queue);
        if (written) {
            timeline.write(queue, block);
        } else {
            timeline.read(queue, block);
        }
    }

    /** Lets go of what the context has of it. The graphics API's object stays. */
    void close() {
        block.twin = null;
    }
}
