package org.gleba.interop.gpu;

import java.util.List;
import org.gleba.interop.backend.DriverImage;
import org.gleba.interop.ir.TexelFormat;
import org.jspecify.annotations.Nullable;

/**
 * The OpenGL copy of a texture whose image is not OpenGL's. Either is refreshed only when used, by way of a scratch
 * buffer, and so on the device wherever buffers are shared. The context's lock guards it.
 */
final class TextureTwin {
    private final Graphics graphics;
    private final DriverImage image;
    private final TexelFormat stored;

    /** For an application's texture: raises an error if that is no longer what was imported. */
    @Nullable
    Runnable check;

    private boolean stale = true;
    private boolean drawn;

    TextureTwin(Graphics graphics, DriverImage image, TexelFormat stored) {
        this.graphics = graphics;
        this.image = image;
        this.stored = stored;
    }

    int name() {
        return (int) image.handle();
    }

    void verify() {
        if (check != null) {
            check.run();
        }
    }

    /** The context has changed the texture. */
    void noteWritten() {
        stale = true;
        drawn = false;
    }

    /** OpenGL has changed its copy. */
    void noteDrawn() {
        stale = false;
        drawn = true;
    }

    /** Brings OpenGL's copy up to date. */
    void refresh(Texture texture, Stream stream) {
        verify();
        if (!stale) {
            return;
        }
        Buffer texels = texture.texels(false, stream);
        Scratches.Scratch scratch = graphics.scratches.blank(stored.dtype(), texture.shape());
        try {
            Image.pack(scratch.view(), texels, texture.type(), stored, stream);
            Loan loan = Loan.read(scratch.view());
            graphics.use(List.of(loan), stream, () -> image.copyFrom(graphics.glStream(), loan.name(), loan.offset()));
            stale = false;
        } finally {
            scratch.release();
        }
    }

    /** Fills the texels if OpenGL's copy is the newer, and gives whether it was. */
    boolean fetch(Texture texture, Stream stream) {
        verify();
        if (!drawn) {
            return false;
        }
        Scratches.Scratch scratch = graphics.scratches.blank(stored.dtype(), texture.shape());
        try {
            Loan loan = Loan.overwritten(scratch.view());
            graphics.use(List.of(loan), stream, () -> image.copyInto(graphics.glStream(), loan.name(), loan.offset()));
            Channels.copy(texture.ownTexels(), scratch.view(), texture.type(), stream);
            drawn = false;
            return true;
        } finally {
            scratch.release();
        }
    }
}
