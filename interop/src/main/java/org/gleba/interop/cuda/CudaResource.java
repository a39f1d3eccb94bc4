package org.gleba.interop.cuda;

import java.lang.foreign.Arena;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.gleba.interop.backend.DriverImage;
import org.gleba.interop.backend.DriverResource;
import org.gleba.interop.cuda.bindings.CudaGraphics;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/** A registered graphics resource, and where its latest mapping put it. */
final class CudaResource implements DriverResource {
    private static final int MAX_ARRAYS = 8;

    private final CudaContext context;
    private final long registered;
    private final @Nullable Texels texels;

    /** Whether only the application's word says what the texels are. */
    private final boolean unverified;

    private final Slots out = new Slots(Arena.ofAuto(), 2);

    /** By the array. Queued work may still use the objects of an earlier mapping. */
    private final Map<Long, CudaImage> images = new HashMap<>();

    private @Nullable CudaImage current;
    private long handle;
    private long bytes;

    CudaResource(CudaContext context, long registered, @Nullable Texels texels, boolean unverified) {
        this.context = context;
        this.registered = registered;
        this.texels = texels;
        this.unverified = unverified;
    }

    long registered() {
        return registered;
    }

    /** Follows each mapping. */
    void locate() {
        if (texels == null) {
            int status = CudaGraphics.cuGraphicsResourceGetMappedPointer_v2(out.address(0), out.address(1), registered);
            CudaStatus.check(status, "reach a graphics resource as a buffer");
            handle = out.get(0);
            bytes = out.get(1);
            return;
        }
        int status = CudaGraphics.cuGraphicsSubResourceGetMappedArray(out.address(0), registered, 0, 0);
        CudaStatus.check(status, "reach a graphics resource as a texture");
        long array = out.get(0);
        current = images.get(array);
        if (current == null) {
            if (images.size() == MAX_ARRAYS) {
                CudaStatus.check(CudaGraphics.cuCtxSynchronize(), "finish the device's work");
                closeImages();
            }
            current = CudaImage.over(context, array, texels, unverified);
            images.put(array, current);
        }
        handle = current.handle();
    }

    @Override
    public long handle() {
        return handle;
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public DriverImage image() {
        return new DriverImage() {
            @Override
            public long handle() {
                return handle;
            }

            @Override
            public long surface() {
                return Objects.requireNonNull(current).surface();
            }

            @Override
            public void copyFrom(long stream, long memory, long offset) {
                Objects.requireNonNull(current).copyFrom(stream, memory, offset);
            }

            @Override
            public void copyInto(long stream, long memory, long offset) {
                Objects.requireNonNull(current).copyInto(stream, memory, offset);
            }

            @Override
            public void close() {
                closeImages();
            }
        };
    }

    private void closeImages() {
        for (CudaImage image : images.values()) {
            image.close();
        }
        images.clear();
    }

    @Override
    public void close() {
        closeImages();
        context.enter();
        CudaGraphics.cuGraphicsUnregisterResource(registered);
    }
}
