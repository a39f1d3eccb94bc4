package org.gleba.interop.gpu;

import java.util.Objects;
import org.gleba.interop.backend.DriverImage;
import org.gleba.interop.backend.DriverTextures;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.interop.ir.TextureType;
import org.jspecify.annotations.Nullable;

/** A texture's texels in the device's own layout. It may have more channels than the texture, as hardware needs. */
final class Image {
    /** Stands for the image in a launch, and carries its order and its faults. Its handle is no memory's. */
    final Buffer proxy;

    final DriverImage driver;

    private final DeviceContext context;
    private final TextureType type;
    private final TexelFormat stored;

    /** A driver's image with the block that stands for it. {@code release} must not refer to their texture. */
    record Given(DriverImage driver, Block block, Runnable release) {}

    /** The caller holds the context's lock. */
    Image(DeviceContext context, Given given, TextureType type, TexelFormat stored, long[] shape) {
        this.context = context;
        this.type = type;
        this.stored = stored;
        driver = given.driver();
        Allocation allocation = allocate(context, given);
        proxy = new Buffer(allocation, stored.dtype(), shape, Shapes.strides(shape), 0, true);
    }

    private static Allocation allocate(DeviceContext context, Given given) {
        Tape tape = context.tape();
        if (tape == null) {
            return new Allocation(context, given.block(), given.release());
        }
        Temporaries temporaries = tape.temporaries;
        Allocation allocation = new Allocation(context, given.block(), () -> temporaries.postpone(given.release()));
        tape.adopt(allocation, given.block());
        return allocation;
    }

    /** A new image of the context's own. */
    static Given create(DeviceContext context, TexelFormat stored, @Nullable Sampling sampling, long[] shape) {
        DriverTextures hardware = Objects.requireNonNull(context.driver.textures());
        long bytes = Shapes.checkedSize(shape) * stored.dtype().size();
        DriverImage image = context.pool.takeOutside(bytes, () -> hardware.create(stored, shape, sampling));
        Block block = new Block(image.handle(), bytes, MemoryKind.DEVICE);
        return new Given(image, block, () -> {
            context.timeline.finish(block);
            image.close();
            context.pool.giveOutside(bytes);
        });
    }

    @Nullable
    Twin twin() {
        return Objects.requireNonNull(proxy.allocation.block).twin;
    }

    /** {@code source} has the texture's texels, as {@link Channels} takes them. */
    void write(Buffer source, Stream stream) {
        if (isLaidOutAlike(source)) {
            transfer(source, true, stream);
            return;
        }
        try (Buffer packed = Buffer.allocate(context, stored.dtype(), proxy.shape)) {
            pack(packed, source, type, stored, stream);
            transfer(packed, true, stream);
        }
    }

    /** Lays a texture's texels out as an image of the format {@code stored} has them. */
    static void pack(Buffer packed, Buffer source, TextureType type, TexelFormat stored, Stream stream) {
        if (stored.channels() > type.format().channels()) {
            Fills.constant(packed, new long[] {0, 0, 0, opaque(stored)}, stream);
        }
        Channels.copy(packed, source, type, stream);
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
    private static long opaque(TexelFormat stored) {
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
        proxy.openBlock();
        long memory = buffer.openBlock().handle;
        Command copy = inward
                ? queue -> driver.copyFrom(queue.handle, memory, buffer.offset)
                : queue -> driver.copyInto(queue.handle, memory, buffer.offset);
        context.operation(Operation.Kind.IMAGE_COPY, inward ? "copy to texture" : "copy from texture")
                .reads(source)
                .writes(target)
                .submit(stream, copy);
    }
}
