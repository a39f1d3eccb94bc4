package org.gleba.interop.gpu;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlDriver;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;
import org.jspecify.annotations.Nullable;

/**
 * A context's way to OpenGL. For a {@code gl} context that is the context itself; any other has an OpenGL context beside
 * it, which closes with it. The context's lock guards all of this, and is held while OpenGL work runs.
 */
public final class Graphics {
    final GlObjects objects;
    final Scratches scratches = new Scratches(this);

    /** Makes calls on the thread of the OpenGL context. */
    final Executor host;

    /** The fault slots of the launches that what has been drawn depends on. */
    long suspects;

    private final DeviceContext context;
    private final Device device;
    final GlDriver gl;
    private final GlSession session;
    private final long glStream;

    /** Releases that came up on a thread which may not call an application's context. */
    private final Deque<Runnable> postponed = new ArrayDeque<>();

    private final Map<Class<?>, Object> parts = new HashMap<>();
    private final SequencedSet<Runnable> checks = new LinkedHashSet<>();

    private @Nullable Stream returnLane;
    private boolean busy;

    /** Something of OpenGL's that lives no longer than its context. */
    public final class Resource implements AutoCloseable {
        private final Reclaimer.Ticket ticket;
        private volatile boolean closed;

        private Resource(Reclaimer.Ticket ticket) {
            this.ticket = ticket;
        }

        public boolean isClosed() {
            return closed || context.isClosed();
        }

        @Override
        public void close() {
            closed = true;
            if (context.enterIfOpen()) {
                try {
                    ticket.release();
                } finally {
                    context.exit();
                }
            }
        }
    }

    Graphics(DeviceContext context, GlPartner partner) {
        this.context = context;
        device = partner.device();
        gl = partner.driver();
        session = gl.session();
        host = session::run;
        glStream = gl.createStream();
        objects = new GlObjects(this, gl);
    }

    public DeviceContext context() {
        return context;
    }

    /** The device that draws. */
    public Device device() {
        return device;
    }

    public GlSession session() {
        return session;
    }

    /** Whether the context is the OpenGL context. */
    boolean isHome() {
        return gl == context.driver;
    }

    long glStream() {
        return glStream;
    }

    /** The stream of the copies back from OpenGL, which no operation of a script's is on. */
    Stream returnLane() {
        if (returnLane == null) {
            returnLane = new Stream(context, context.timeline.open(), false);
        }
        return returnLane;
    }

    /** Zeros in an OpenGL buffer, as a buffer of the context. Without {@code share} it is copied to and fro. */
    public Buffer buffer(DType dtype, long[] shape, boolean share, Stream stream) {
        enter();
        try {
            stream.requireUsableIn(context);
            Buffer buffer = objects.allocate(dtype, shape, share);
            zero(buffer, stream);
            return buffer;
        } finally {
            context.exit();
        }
    }

    /** Likewise for a texture, which has an axis for each of the sampling's wraps. */
    public Texture texture(TexelFormat format, Sampling sampling, long[] shape, boolean share, Stream stream) {
        enter();
        try {
            stream.requireUsableIn(context);
            Texture texture = objects.allocate(format, sampling, shape, share);
            try (Buffer zeros = Buffer.allocate(context, format.dtype(), shape)) {
                zero(zeros, stream);
                texture.write(zeros, stream);
            } catch (GlebaError failure) {
                texture.close();
                throw failure;
            }
            return texture;
        } finally {
            context.exit();
        }
    }

    private static void zero(Buffer buffer, Stream stream) {
        Fills.constant(buffer.allocation.view(Scalar.U8, buffer.bytes()), new long[1], stream);
    }

    /** Whether the context and a graphics API work on the same memory of the buffer, with no copy between them. */
    public static boolean isShared(Buffer buffer) {
        Block block = buffer.allocation.block;
        Twin twin = block == null ? null : block.twin;
        return twin == null ? buffer.context().driver instanceof GlDriver : twin.isShared();
    }

    public static boolean isShared(Texture texture) {
        return texture.isGraphicsImage();
    }

    /**
     * Runs OpenGL work on its thread, after the context's work on what it borrows and before any later. The work asks
     * each loan for its name, and must not call the context.
     */
    public void use(List<Loan> loans, Stream stream, Runnable work) {
        enter();
        try {
            new Lending(this, stream).run(loans, work);
        } finally {
            context.exit();
        }
    }

    /** As {@link #use}, for work that borrows nothing. */
    public void run(Runnable work) {
        enter();
        try {
            submit(context.defaultStream().queue, work);
        } finally {
            context.exit();
        }
    }

    public <T> T call(Supplier<T> work) {
        List<T> result = new ArrayList<>(1);
        run(() -> result.add(work.get()));
        return result.getFirst();
    }

    void submit(Queue queue, Runnable work) {
        if (isHome()) {
            context.timeline.tick(queue);
        } else {
            busy = true;
        }
        session.run(work);
    }

    /**
     * Has {@code release} run once, on OpenGL's thread: when the result or the context is closed, or after {@code owner}
     * has been collected. It must not refer to the owner.
     */
    public Resource track(Object owner, Runnable release) {
        enter();
        try {
            context.reclaimer.drain();
            return new Resource(context.reclaimer.track(owner, () -> dispose(() -> session.run(release))));
        } finally {
            context.exit();
        }
    }

    /** The context's one object of a class, such as a program that all its canvases share. It is made on first use. */
    public <T> T part(Class<T> type, Function<Graphics, T> maker) {
        enter();
        try {
            return type.cast(parts.computeIfAbsent(type, _ -> maker.apply(this)));
        } finally {
            context.exit();
        }
    }

    /** Notes a copy to the host that OpenGL work has made by itself. */
    public void countTransfer() {
        enter();
        try {
            context.stats.transfers++;
        } finally {
            context.exit();
        }
    }

    TextureTwin twinOf(Texture texture) {
        TextureTwin twin = texture.twin();
        return twin != null ? twin : objects.duplicate(texture);
    }

    /** Runs a release that calls OpenGL, now or as soon as a thread that may comes by. */
    void dispose(Runnable release) {
        if (session.isUsableHere()) {
            release.run();
        } else {
            postponed.add(release);
        }
    }

    /** Takes the context's lock. */
    void enter() {
        context.refuseInGraph("use OpenGL");
        context.enter();
        try {
            while (!postponed.isEmpty() && session.isUsableHere()) {
                postponed.remove().run();
            }
        } catch (RuntimeException failure) {
            context.exit();
            throw failure;
        }
    }

    /** Inside OpenGL work: has the context's next sync run a check as such work, once however often it is asked. */
    public void checkAtSync(Runnable check) {
        checks.add(check);
    }

    /** Waits for the OpenGL work that is on none of the context's streams. */
    void finish() {
        if (busy && session.isUsableHere()) {
            busy = false;
            session.run(Gl::glFinish);
        }
        while (!checks.isEmpty() && session.isUsableHere()) {
            session.run(checks.removeFirst());
        }
    }
}
