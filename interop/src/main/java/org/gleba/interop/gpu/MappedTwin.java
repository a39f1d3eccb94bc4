package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.gleba.interop.backend.DriverGraphics;
import org.gleba.interop.backend.DriverResource;
import org.gleba.interop.error.DeviceLost;
import org.gleba.interop.error.GlebaError;

/** A graphics object whose memory the context's driver maps. It stays mapped until graphics work wants it. */
final class MappedTwin extends Twin {
    private final DriverGraphics driver;
    private final DriverResource resource;

    /** Makes calls on the thread that the graphics API needs. */
    private final Executor host;

    private boolean mapped;

    MappedTwin(DeviceContext context, Block block, int name, DriverResource resource, Executor host) {
        super(context, block, name);
        this.driver = Objects.requireNonNull(context.driver.graphics());
        this.resource = resource;
        this.host = host;
    }

    /** Claims what a launch on the queue is about to use, by one call for all that have to be mapped. */
    static void claimAll(List<Buffer> buffers, Queue queue) {
        List<MappedTwin> batch = new ArrayList<>();
        for (Buffer buffer : buffers) {
            Block block = buffer.allocation.block;
            Twin twin = block == null ? null : block.twin;
            if (twin instanceof MappedTwin one
                    && !one.mapped
                    && (batch.isEmpty() || batch.getFirst().host == one.host)) {
                if (!batch.contains(one)) {
                    one.verify();
                    batch.add(one);
                }
            } else if (twin != null) {
                twin.claim();
            }
        }
        map(batch, queue);
    }

    @Override
    void claim() {
        verify();
        if (!mapped) {
            // The queue that unmapped it is the likeliest to use it next, and has nothing to wait for.
            map(List.of(this), context.timeline.openOrSide(block.writer()));
        }
    }

    private static void map(List<MappedTwin> twins, Queue queue) {
        if (twins.isEmpty()) {
            return;
        }
        MappedTwin first = twins.getFirst();
        Timeline timeline = first.context.timeline;
        timeline.tick(queue);
        for (MappedTwin twin : twins) {
            timeline.orderWrite(queue, twin.block);
        }
        first.host.execute(() -> first.driver.map(queue.handle, resources(twins)));
        for (MappedTwin twin : twins) {
            twin.mapped = true;
        }
        for (MappedTwin twin : twins) {
            twin.block.handle = twin.resource.handle();
        }
    }

    boolean isMapped() {
        return mapped;
    }

    @Override
    void lend(boolean written, Queue queue) {
        if (mapped) {
            block.sendUnsent();
            context.timeline.tick(queue);
            context.timeline.orderWrite(queue, block);
        }
        block.version += written ? 1 : 0;
    }

    /** For those that were just lent on the queue, and on the thread that their graphics API needs. */
    static void unmap(List<MappedTwin> twins, Queue queue) {
        if (!twins.isEmpty()) {
            twins.getFirst().driver.unmap(queue.handle, resources(twins));
            for (MappedTwin twin : twins) {
                twin.mapped = false;
            }
        }
    }

    /** Hands it to the graphics API by itself. */
    void giveBack(Queue queue) {
        lend(true, queue);
        if (mapped) {
            host.execute(() -> unmap(List.of(this), queue));
        }
    }

    private static List<DriverResource> resources(List<MappedTwin> twins) {
        List<DriverResource> resources = new ArrayList<>(twins.size());
        for (MappedTwin twin : twins) {
            resources.add(twin.resource);
        }
        return resources;
    }

    @Override
    void close() {
        super.close();
        try {
            giveBack(context.timeline.side());
        } catch (GlebaError failure) {
            // An application may have deleted its object first, and closing must still succeed.
            if (!known || failure instanceof DeviceLost) {
                throw failure;
            }
        }
        context.timeline.finish(block);
        host.execute(resource::close);
    }
}
