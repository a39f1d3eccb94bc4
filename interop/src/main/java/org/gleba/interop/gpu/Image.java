package org.gleba.interop.gpu;

import org.gleba.interop.backend.DriverImage;
import org.gleba.interop.backend.DriverTextures;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.interop.ir.TextureType;

/** A texture's texels in the device's own layout. It may have more channels than the texture, as hardware needs. */
final class Image {
    /** Stands for the image in a launch, and carries its order and its faults. Its handle is no memory's. */
    final Buffer proxy;

    final DriverImage driver;

    private final DeviceContext context;
    private final TextureType type;
    private final TexelFormat stored;

    /** The caller holds the context's lock. */
    Image(DeviceContext context, DriverTextures hardware, TextureType type, TexelFormat stored, long[] shape) {
        this.context = context;
        this.type = type;
        this.stored = stored;
        long bytes = Shapes.checkedSize(shape) * stored.dtype().size();
        Sampling sampling = type.hardware() ? type.sampling() : null;
        DriverImage image = context.pool.takeOutside(bytes, () -> hardware.create(stored, shape, sampling));
        driver = image;
        Block block = new Block(image.handle(), bytes, MemoryKind.DEVICE);
        Allocation allocation = new Allocation(context, block, () -> {
            context.timeline.finish(block);
            image.close();
            context.pool.giveOutside(bytes);
        });
        proxy = new Buffer(allocation, stored.dtype(), shape, Shapes.strides(shape), 0, true);
    }

    /** {@code source} has the texture's texels, as {@link Channels} takes them. */
    void write(Buffer source, Stream stream) {
        if (isLaidOutAlike(source)) {
            transfer(source, true, stream);
            return;
        }
        try (Buffer packed = Buffer.allocate(context, stored.dtype(), proxy.shape)) {
            if (stored.channels() > type.format().channels()) {
                Fills.constant(packed, new long[] {0, 0, 0, opaque()}, stream);
            }
            Channels.copy(packed, source, type, stream);
            transfer(packed, true, stream);
        }
    }

    /** The reverse of {@link #write}. */
    void read(Buffer target, Stream stream) {
        if (isLaidOutAlike(target)) {
            transfer(target, false, stream);
            return;
        }
        try (Buffer packed = Buffer.allocate(context, stored.dtype(), proxy.shape)) {
            transfer(packed, false, stream);
            Channels.copy(target, packed, type, stream);
        }
    }

    /** The bits that a sampler reads as 1, which is what it gives for a fourth channel that an image lacks. */
    private long opaque() {
        Scalar channel = stored.channel();
        return stored.scaled() ? channel.max() : channel.cast(Scalar.I64, 1);
    }

    private boolean isLaidOutAlike(Buffer buffer) {
        return stored.equals(type.format())
                && buffer.isContiguous()
                && buffer.memoryKind() == MemoryKind.DEVICE
                && buffer.offset % stored.dtype().size() == 0;
    }

    private void transfer(Buffer buffer, boolean inward, Stream stream) {
        stream.requireUsableIn(context);
        Buffer source = inward ? buffer : proxy;
        Buffer target = inward ? proxy : buffer;
        Queue queue = stream.queue;
        Copies.order(target, source, queue);
        if (inward) {
            driver.copyFrom(queue.handle, buffer.openBlock().handle, buffer.offset);
        } else {
            driver.copyInto(queue.handle, buffer.openBlock().handle, buffer.offset);
        }
        context.throttle(queue);
    }
}
