package org.gleba.interop.gl.base;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/**
 * One context of OpenGL 4.5 or later. A call from any thread but the context's silently does nothing, so every call is
 * made inside {@link #run}, {@link #call} or {@link #post}, which any thread may use and which nest.
 *
 * <p>Work sets whatever state it needs. It may rely on pixel rows having no padding and on no pixel buffer being
 * bound, and leaves those so.
 */
public final class GlSession {
    public static final int SLOT_COUNT = 64;

    private static final String ANY_WORK = "finish the work";

    private final Executor executor;
    private final NativeContext context;
    private final boolean own;
    private final Set<String> extensions;
    private final Slots slots = new Slots(Arena.ofAuto(), SLOT_COUNT);
    /** For this class's own questions, so that asking one spoils nothing in {@link #slots}. */
    private final Slots answer = new Slots(Arena.ofAuto(), 4);

    private MemorySegment scratch = MemorySegment.NULL;

    /** Runs where the context is current. */
    private GlSession(Executor executor, NativeContext context, boolean own) {
        this.executor = executor;
        this.context = context;
        this.own = own;
        extensions = currentExtensions();
        if (own) {
            GlErrors.keepMessages();
            Gl.glPixelStorei(Gl.GL_PACK_ALIGNMENT, 1);
            Gl.glPixelStorei(Gl.GL_UNPACK_ALIGNMENT, 1);
        }
    }

    /** Starts a thread, on which {@code opener} makes a context and leaves it current. */
    public static GlSession start(Supplier<NativeContext> opener) {
        GlThread thread = new GlThread();
        Result<NativeContext> context = new Result<>(opener);
        Result<GlSession> session = new Result<>(() -> new GlSession(thread, context.get(), true));
        try {
            thread.run(context);
            thread.run(GlSession::requireVersion);
            thread.run(session);
            return session.get();
        } catch (RuntimeException failure) {
            thread.close(context.value == null ? () -> {} : context.value::destroy);
            throw failure;
        }
    }

    /** Over the context that the application has made current on this thread. Work runs on the thread that gives it. */
    public static GlSession adopt() {
        CurrentContext context = CurrentContext.find();
        if (context == null) {
            throw new GlebaError(
                    ErrorKind.DEVICE,
                    "no OpenGL context is current on this thread",
                    "make the application's context current first, through EGL, GLX or WGL");
        }
        requireVersion();
        return new GlSession(new CallingThread(context), context, false);
    }

    private static void requireVersion() {
        String version = Slots.text(Gl.glGetString(Gl.GL_VERSION));
        // That of OpenGL ES starts with its name, and an old one cannot be asked for the numbers.
        if (!Character.isDigit(version.charAt(0)) || version.compareTo("4.5") < 0) {
            throw new GlebaError(ErrorKind.DEVICE, "Gleba needs OpenGL 4.5, but this context's version is " + version);
        }
    }

    static Set<String> currentExtensions() {
        Set<String> names = new HashSet<>();
        for (int i = new StateReader().integer(Gl.GL_NUM_EXTENSIONS) - 1; i >= 0; i--) {
            names.add(Slots.text(Gl.glGetStringi(Gl.GL_EXTENSIONS, i)));
        }
        return Collections.unmodifiableSet(names);
    }

    /** Does the work and waits for it, but not for the device. An error that OpenGL flags meanwhile is thrown. */
    public void run(Runnable work) {
        run(ANY_WORK, work);
    }

    /** {@code action} follows "cannot" in such an error. */
    public void run(String action, Runnable work) {
        if (executor.isInside()) {
            work.run();
        } else {
            executor.run(new Checked(action, work));
        }
    }

    public <T extends @Nullable Object> T call(Supplier<T> work) {
        return call(ANY_WORK, work);
    }

    public <T extends @Nullable Object> T call(String action, Supplier<T> work) {
        Result<T> result = new Result<>(work);
        run(action, result);
        return result.get();
    }

    /**
     * Queues work behind all that came before, and need not wait for it, so it must own whatever it reads. If it fails,
     * the next {@link #run}, {@link #call} or {@link #raisePosted} throws that, and does nothing else.
     */
    public void post(String action, Runnable work) {
        if (executor.isInside()) {
            work.run();
        } else {
            executor.post(new Checked(action, work));
        }
    }

    /** Posts work that deletes objects. Where the context is not current it is put off, rather than an error. */
    public void release(Runnable work) {
        if (executor.isInside()) {
            work.run();
        } else {
            executor.postWhenUsable(new Checked("release an object", work));
        }
    }

    public void raisePosted() {
        executor.raisePosted();
    }

    /** The error for work that is given where it is not {@link #isUsableHere}. */
    public GlebaError outOfReach() {
        return executor.refusal();
    }

    /** False where an application's context is not current, so that giving it work would be an error. */
    public boolean isUsableHere() {
        return executor.isUsableHere();
    }

    /** Whether work that was given earlier is still to be handed to the driver. */
    public boolean isBusy() {
        return executor.isBusy();
    }

    /** Inside work: throws now if OpenGL has flagged an error. */
    public void check(String action) {
        int code = GlErrors.take();
        if (code != Gl.GL_NO_ERROR) {
            throw GlErrors.describe(code, action, own ? GlErrors.takeMessage() : null);
        }
    }

    /** Inside work: clears OpenGL's error flags, and says whether any was set. */
    public boolean failed() {
        boolean failed = GlErrors.take() != Gl.GL_NO_ERROR;
        if (failed && own) {
            GlErrors.takeMessage();
        }
        return failed;
    }

    /** Inside work, after shaders that may have stored to buffers or images: lets all later work see that. */
    public void barrier() {
        Gl.glMemoryBarrier(Gl.GL_ALL_BARRIER_BITS);
    }

    /** Inside work, before binding to a texture or image unit: what an application has there is put back later. */
    public void claimUnit(int unit) {
        executor.claimUnit(unit);
    }

    /** Takes a full name, such as {@code GL_NV_path_rendering}. */
    public boolean has(String extension) {
        return extensions.contains(extension);
    }

    public Set<String> extensions() {
        return extensions;
    }

    public int integer(int name) {
        return call(() -> {
            Gl.glGetIntegerv(name, answer.set(0, 0));
            return answer.getInt(0);
        });
    }

    public int integer(int name, int index) {
        return call(() -> {
            Gl.glGetIntegeri_v(name, index, answer.set(0, 0));
            return answer.getInt(0);
        });
    }

    public long wideInteger(int name) {
        return call(() -> {
            Gl.glGetInteger64v(name, answer.set(0, 0));
            return answer.get(0);
        });
    }

    public String string(int name) {
        return call(() -> {
            long text = Gl.glGetString(name);
            return text == 0 ? "" : Slots.text(text);
        });
    }

    /** Inside work: the integer that a call writes to the address which it is given, such as a new object's name. */
    public int out(LongConsumer call) {
        call.accept(answer.set(0, 0));
        return answer.getInt(0);
    }

    /** Inside work: the address of one integer, such as the name of an object to delete, until the next such call. */
    public long in(int value) {
        return answer.set(0, value);
    }

    /** Inside work: {@link #SLOT_COUNT} words for anyone's use. */
    public Slots slots() {
        return slots;
    }

    /** Inside work: memory with unknown contents, until this or {@link #text} is next called. */
    public MemorySegment scratch(long bytes) {
        if (scratch.byteSize() < bytes) {
            scratch = Arena.ofAuto().allocate(Math.max(bytes, 2 * scratch.byteSize()), 2 * Long.BYTES);
        }
        return scratch.asSlice(0, bytes);
    }

    /** Inside work: the address of a C string, in the {@link #scratch} memory. */
    public long text(String text) {
        MemorySegment memory = scratch(text.getBytes(StandardCharsets.UTF_8).length + 1L);
        memory.setString(0, text);
        return memory.address();
    }

    public NativeContext nativeContext() {
        return context;
    }

    /** Whether the context is an application's, whose objects outlive this session unless they are deleted. */
    public boolean isAdopted() {
        return !own;
    }

    /** Afterwards, giving it work is a {@code closed} error. */
    public void close() {
        executor.close(context::destroy);
    }

    private final class Checked implements Runnable {
        private final String action;
        private final Runnable work;

        Checked(String action, Runnable work) {
            this.action = action;
            this.work = work;
        }

        @Override
        public void run() {
            try {
                work.run();
            } catch (RuntimeException failure) {
                failed();
                throw failure;
            }
            check(action);
        }
    }

    private static final class Result<T extends @Nullable Object> implements Runnable {
        private final Supplier<T> work;
        private @Nullable T value;

        Result(Supplier<T> work) {
            this.work = work;
        }

        @Override
        public void run() {
            value = work.get();
        }

        @SuppressWarnings("NullAway") // It is null only if the work gave null, which T then allows.
        T get() {
            return value;
        }
    }
}
