package org.gleba.interop.gpu;

import java.lang.foreign.MemorySegment;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.gl.bindings.GlSharing;
import org.gleba.interop.ir.Scalar;

/** An OpenGL buffer that the context cannot reach, and so has a copy of. Either is refreshed only when used. */
final class CopiedTwin extends Twin {
    private final Graphics graphics;
    private final Allocation memory;

    /** How many of the first bytes matter. */
    long extent;

    /** The block's version when the two were last alike. */
    private long alikeAt = -1;

    private boolean blockStale;

    CopiedTwin(Graphics graphics, Block block, int name, long bytes) {
        super(graphics.context(), block, name);
        this.graphics = graphics;
        memory = new Allocation(context, block);
        extent = bytes;
    }

    @Override
    boolean isShared() {
        return false;
    }

    /** What either holds now is of no use. */
    void discard() {
        alikeAt = block.version;
        blockStale = false;
    }

    @Override
    void claim() {
        verify();
        if (!blockStale) {
            return;
        }
        // The transfer uses the block, which would claim it again.
        blockStale = false;
        boolean done = false;
        try {
            Transfers.upload(memory.view(Scalar.U8, extent), this::fetch, graphics.returnLane());
            done = true;
        } finally {
            blockStale = !done;
        }
        alikeAt = block.version;
    }

    private void fetch(long offset, MemorySegment piece) {
        graphics.session()
                .run(() -> GlSharing.glGetNamedBufferSubData(name, offset, piece.byteSize(), piece.address()));
    }

    private void send(long offset, MemorySegment piece) {
        if (check == null) {
            store(name, offset, piece);
            return;
        }
        // An application's buffer may have storage that only another buffer can be copied to.
        long between = graphics.gl.allocate(piece.byteSize(), MemoryKind.DEVICE);
        try {
            store((int) between, 0, piece);
            graphics.gl.copy(graphics.glStream(), name, offset, between, 0, piece.byteSize());
        } finally {
            graphics.gl.free(between, MemoryKind.DEVICE);
        }
    }

    private void store(int buffer, long offset, MemorySegment piece) {
        graphics.session().run(() -> GlSharing.glNamedBufferSubData(buffer, offset, piece.byteSize(), piece.address()));
    }

    @Override
    void lend(boolean written, Queue queue) {
        if (!blockStale && block.version != alikeAt) {
            Transfers.download(memory.view(Scalar.U8, extent), this::send);
            alikeAt = block.version;
        }
        if (written) {
            // Claiming must find nothing to wait for.
            context.timeline.finish(block);
            block.version++;
            blockStale = true;
        }
    }

    @Override
    void close() {
        if (check != null) {
            KnownObjects.unlessDeleted(() -> {
                verify();
                lend(false, context.timeline.side());
            });
        }
        super.close();
    }
}
