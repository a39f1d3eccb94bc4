package org.gleba.interop.gl.base;

import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverImage;
import org.gleba.interop.ir.TexelFormat;

/** A back end's context that is OpenGL's. A memory handle is a buffer's name, and an image's handle a texture's. */
public interface GlDriver extends DriverContext {
    GlSession session();

    /** An image over level 0 of a texture that something else owns. Closing it leaves the texture alone. */
    DriverImage imageOver(int name, TexelFormat format, long[] shape);
}
