package org.gleba.interop.gpu;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * The buffers and textures of a context whose graphics objects an application knows. They last until they are closed,
 * and go back to the application at each {@link DeviceContext#sync}. The context's lock guards them.
 */
public final class KnownObjects {
    private final DeviceContext context;
    private final Set<Allocation> buffers = new LinkedHashSet<>();
    private final Set<Texture> textures = new LinkedHashSet<>();

    KnownObjects(DeviceContext context) {
        this.context = context;
    }

    /** Hands the whole of a buffer's OpenGL object to the application, and gives its name. */
    public int name(Buffer buffer, Stream stream) {
        context.enter();
        try {
            buffer.requireUsableIn(context);
            Block block = buffer.allocation.block;
            if (block == null || block.twin == null || block.twin.name == 0) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "the buffer is no object of OpenGL's",
                        "gl.buffer makes one, if it has elements");
            }
            add(buffer.allocation);
            handBack(buffer.allocation, stream);
            return block.twin.name;
        } finally {
            context.exit();
        }
    }

    /** Likewise for a texture. One that is not OpenGL's gets a copy there, which is kept up to date. */
    public int name(Texture texture, Stream stream) {
        context.enter();
        try {
            int name = lend(texture, stream);
            add(texture);
            return name;
        } finally {
            context.exit();
        }
    }

    void add(Allocation allocation) {
        buffers.removeIf(Allocation::isClosed);
        buffers.add(allocation);
        twinOf(allocation).known = true;
    }

    void add(Texture texture) {
        textures.removeIf(Texture::isClosed);
        textures.add(texture);
        Twin twin = texture.imageTwin();
        if (twin != null) {
            twin.known = true;
        }
    }

    /** Lets the application use them all, after the work that is queued on them. It waits only where it must copy. */
    public void handBack(Stream stream) {
        context.enter();
        try {
            stream.requireUsableIn(context);
            handBack(stream, true);
        } finally {
            context.exit();
        }
    }

    /** Unless {@code insistent}, what this thread cannot reach is left for one that can. */
    void handBack(Stream stream, boolean insistent) {
        for (Allocation allocation : List.copyOf(buffers)) {
            if (!allocation.isClosed() && (insistent || isReachable(twinOf(allocation)))) {
                unlessDeleted(() -> handBack(allocation, stream));
            }
        }
        for (Texture texture : List.copyOf(textures)) {
            if (!texture.isClosed() && (insistent || isReachable(texture.imageTwin()))) {
                unlessDeleted(() -> handBack(texture, stream));
            }
        }
    }

    private boolean isReachable(@Nullable Twin twin) {
        return isDirect3d(twin) || context.graphics().session().isUsableHere();
    }

    /** An application that has deleted its object wants nothing back. The next use of the value tells of it. */
    static void unlessDeleted(Runnable handOver) {
        try {
            handOver.run();
        } catch (GlebaError failure) {
            if (failure.kind() != ErrorKind.CLOSED) {
                throw failure;
            }
        }
    }

    private void handBack(Allocation allocation, Stream stream) {
        Twin twin = twinOf(allocation);
        if (isDirect3d(twin)) {
            ((MappedTwin) twin).giveBack(stream.queue);
        } else {
            context.graphics()
                    .use(List.of(Loan.updated(allocation.view(Scalar.U8, allocation.bytes))), stream, () -> {});
        }
    }

    private void handBack(Texture texture, Stream stream) {
        if (texture.imageTwin() instanceof MappedTwin twin && isDirect3d(twin)) {
            texture.image(true, stream);
            twin.giveBack(stream.queue);
        } else {
            lend(texture, stream);
        }
    }

    private int lend(Texture texture, Stream stream) {
        Loan loan = Loan.updated(texture);
        context.graphics().use(List.of(loan), stream, () -> {});
        return loan.name();
    }

    /** Comes while the context can still do work, since it may have the only copy of their latest contents. */
    void beforeClosing() {
        try {
            handBack(context.defaultStream(), false);
        } catch (GlebaError _) {
            // Closing goes on, and meets a broken device again.
        }
    }

    /** Comes before the texture is closed, since its latest texels may be in a copy that only the context has. */
    void beforeClosing(Texture texture) {
        if (textures.remove(texture) && isReachable(texture.imageTwin())) {
            unlessDeleted(() -> handBack(texture, context.defaultStream()));
        }
    }

    private static Twin twinOf(Allocation allocation) {
        return Objects.requireNonNull(Objects.requireNonNull(allocation.block).twin);
    }

    private static boolean isDirect3d(@Nullable Twin twin) {
        return twin != null && twin.name == 0;
    }
}
