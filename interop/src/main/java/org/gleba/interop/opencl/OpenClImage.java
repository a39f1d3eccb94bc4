package org.gleba.interop.opencl;

import java.lang.foreign.Arena;
import org.gleba.interop.backend.DriverImage;
import org.gleba.interop.backend.ImageSize;
import org.gleba.interop.loader.Slots;
import org.gleba.interop.opencl.bindings.OpenClImages;

/** An image. The same {@code cl_mem} serves reading and writing. */
final class OpenClImage implements DriverImage {
    private static final String COPY = "copy a texture";
    private static final int ORIGIN = 0;
    private static final int REGION = 3;

    private final Buffers buffers;
    private final long handle;

    /** The whole image, as an origin and a region. */
    private final Slots whole = new Slots(Arena.ofAuto(), REGION + 3);

    OpenClImage(Buffers buffers, long handle, ImageSize size) {
        this.buffers = buffers;
        this.handle = handle;
        whole.set(REGION, size.width());
        whole.set(REGION + 1, size.height());
        whole.set(REGION + 2, size.depth());
    }

    @Override
    public long handle() {
        return handle;
    }

    @Override
    public long surface() {
        return handle;
    }

    @Override
    public void copyFrom(long stream, long memory, long offset) {
        int status = OpenClImages.clEnqueueCopyBufferToImage(
                stream, memory, handle, offset, whole.address(ORIGIN), whole.address(REGION), 0, 0, 0);
        OpenClContext.submit(status, stream, COPY);
    }

    @Override
    public void copyInto(long stream, long memory, long offset) {
        int status = OpenClImages.clEnqueueCopyImageToBuffer(
                stream, handle, memory, whole.address(ORIGIN), whole.address(REGION), offset, 0, 0, 0);
        OpenClContext.submit(status, stream, COPY);
    }

    @Override
    public void close() {
        buffers.free(handle);
    }
}
