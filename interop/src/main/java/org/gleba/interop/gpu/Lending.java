package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.gleba.interop.backend.MemoryKind;

/** One piece of OpenGL work, from the copies that its loans need to those that bring its results back. */
final class Lending {
    private final Graphics graphics;
    private final DeviceContext context;
    private final Stream stream;

    /** What is handed to OpenGL. */
    private final List<Lent> lent = new ArrayList<>();

    private final List<Scratches.Scratch> scratches = new ArrayList<>();
    private final List<Runnable> returns = new ArrayList<>();

    private record Lent(Allocation allocation, boolean written) {}

    /** The caller holds the lock until it is done with this. */
    Lending(Graphics graphics, Stream stream) {
        this.graphics = graphics;
        this.context = graphics.context();
        this.stream = stream;
    }

    void run(List<Loan> loans, Runnable work) {
        stream.requireUsableIn(context);
        for (Loan loan : loans) {
            if (loan.buffer != null) {
                loan.buffer.requireUsableIn(context);
            } else if (loan.texture != null) {
                loan.texture.requireUsableIn(context);
            }
        }
        try {
            // All copies come first, since one may claim memory that another loan is about to lend.
            for (Loan loan : loans) {
                if (loan.texture != null) {
                    place(loan, loan.texture);
                } else if (loan.buffer != null && loan.buffer.size() > 0) {
                    place(loan, loan.buffer);
                }
            }
            handOver(work);
            for (Runnable step : returns) {
                step.run();
            }
        } finally {
            for (Scratches.Scratch scratch : scratches) {
                scratch.release();
            }
        }
    }

    private void place(Loan loan, Buffer buffer) {
        int name = nameOf(buffer);
        if (name != 0 && loan.suits(buffer)) {
            loan.placeIn(name, buffer);
            lent.add(new Lent(buffer.allocation, loan.written));
            return;
        }
        Scratches.Scratch scratch = loan.read
                ? graphics.scratches.holding(buffer, loan.written, stream)
                : graphics.scratches.blank(buffer.dtype(), buffer.shape);
        scratches.add(scratch);
        Buffer copy = scratch.view();
        loan.placeIn(nameOf(copy), copy);
        lent.add(new Lent(copy.allocation, loan.written));
        if (loan.written) {
            returns.add(() -> Copies.copy(buffer, copy, stream));
        }
    }

    /** 0 where the buffer's memory is none of OpenGL's. */
    private int nameOf(Buffer buffer) {
        Block block = Objects.requireNonNull(buffer.allocation.block);
        if (block.twin != null) {
            return block.twin.name;
        }
        return graphics.isHome() && block.kind == MemoryKind.DEVICE ? (int) block.handle : 0;
    }

    private void place(Loan loan, Texture texture) {
        if (texture.isOpenGlImage()) {
            Image image = texture.image(loan.written, stream);
            Twin twin = image.twin();
            loan.placeIn(twin == null ? (int) image.driver.handle() : twin.name);
            lent.add(new Lent(image.proxy.allocation, loan.written));
            return;
        }
        TextureTwin twin = graphics.twinOf(texture);
        twin.refresh(texture, stream);
        loan.placeIn(twin.name());
        if (loan.written) {
            returns.add(twin::noteDrawn);
        }
    }

    private void handOver(Runnable work) {
        Queue queue = stream.queue;
        List<MappedTwin> mapped = new ArrayList<>();
        for (Lent one : lent) {
            graphics.suspects |= one.allocation.suspects;
            Block block = Objects.requireNonNull(one.allocation.block);
            Twin twin = block.twin;
            if (twin == null) {
                Twin.order(context.timeline, block, one.written, queue);
                continue;
            }
            twin.verify();
            if (one.allocation.exposed) {
                block.publish();
            }
            twin.lend(one.written, queue);
            if (twin instanceof MappedTwin held && held.isMapped() && !mapped.contains(held)) {
                mapped.add(held);
            }
        }
        graphics.submit(queue, () -> {
            MappedTwin.unmap(mapped, queue);
            work.run();
        });
        for (Lent one : lent) {
            one.allocation.suspect(one.written ? graphics.suspects : 0);
        }
    }
}
