package org.gleba.language.runtime;

import com.oracle.truffle.api.Assumption;
import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.TruffleLanguage.ContextReference;
import com.oracle.truffle.api.TruffleLanguage.Env;
import com.oracle.truffle.api.utilities.CyclicAssumption;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.gleba.interop.error.DeviceLost;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.error.StackRoom;
import org.gleba.language.values.DriverErrors;
import org.gleba.language.values.LanguageClass;
import org.gleba.language.values.Steps;
import org.jspecify.annotations.Nullable;

/** The state of one polyglot context. */
public final class GlebaContext implements DriverErrors, Steps.Supervised {
    private static final ContextReference<GlebaContext> REFERENCE = reference();

    private final Env env;
    private final DeviceOptions deviceOptions;
    private final BuiltinNames builtins;
    private final Globals globals;
    private final CyclicAssumption definitions = new CyclicAssumption("top-level names");
    private final CodePoints codePoints = new CodePoints();
    private final LiteralPlaces literals = new LiteralPlaces();
    private final Supervision supervision = new Supervision();
    private volatile @Nullable DeviceState devices;
    private @Nullable LibraryRunner libraryRunner;
    private volatile @Nullable Object pythonMemory;
    private volatile @Nullable Object screen;

    @SuppressWarnings("UnusedVariable")
    private byte @Nullable [] spareHeap = new byte[1 << 19];

    public GlebaContext(Env env, DeviceOptions deviceOptions, List<BuiltinPart> parts) {
        this.env = env;
        this.deviceOptions = deviceOptions;
        this.builtins = new BuiltinNames(parts);
        this.globals = new Globals(this, "main");
    }

    @SuppressWarnings("unchecked")
    private static ContextReference<GlebaContext> reference() {
        return ContextReference.create((Class<TruffleLanguage<GlebaContext>>) LanguageClass.VALUE);
    }

    /** The context that this thread has entered. */
    public static GlebaContext current() {
        return REFERENCE.get(null);
    }

    public Env env() {
        return env;
    }

    public DeviceOptions deviceOptions() {
        return deviceOptions;
    }

    public LiteralPlaces literals() {
        return literals;
    }

    @Override
    public GlebaError explain(DeviceLost failure) {
        DeviceState state = devices;
        return state == null ? failure : state.explain(failure);
    }

    @Override
    public Supervision supervisor() {
        return supervision;
    }

    public BuiltinNames builtins() {
        return builtins;
    }

    /** Called once, while the context is made. */
    public void setLibraryRunner(LibraryRunner runner) {
        libraryRunner = runner;
    }

    public LibraryRunner libraryRunner() {
        return Objects.requireNonNull(libraryRunner);
    }

    /** The Python package's helper for bulk copies; null before its import. */
    public @Nullable Object pythonMemory() {
        return pythonMemory;
    }

    public void setPythonMemory(Object helper) {
        pythonMemory = helper;
    }

    /** Where the host wants the library's displays; null if they are to be printed. */
    public @Nullable Object screen() {
        return screen;
    }

    public void setScreen(Object target) {
        screen = target;
    }

    public Globals globals() {
        return globals;
    }

    public CodePoints codePoints() {
        return codePoints;
    }

    /** Holds until a top-level name that had a meaning, if only a built-in one, gets another. */
    public Assumption namesUnchanged() {
        return definitions.getAssumption();
    }

    void nameRedefined() {
        definitions.invalidate();
    }

    /** The device state, which {@code maker} makes the first time. */
    public DeviceState devices(Supplier<? extends DeviceState> maker) {
        DeviceState state = devices;
        return state != null ? state : makeDevices(maker);
    }

    @TruffleBoundary
    private synchronized DeviceState makeDevices(Supplier<? extends DeviceState> maker) {
        DeviceState state = devices;
        if (state == null) {
            StackRoom.require();
            state = maker.get();
            devices = state;
        }
        return state;
    }

    /** Runs an evaluation or a test, and then raises what its kernels left pending. */
    @TruffleBoundary
    public Object runAndSettle(CallTarget target, Object... arguments) {
        Object result;
        try {
            result = target.call(arguments);
        } catch (RuntimeException | Error failure) {
            DeviceState state = devices;
            if (state != null && Supervision.isStop(failure)) {
                state.abandon();
            } else if (state != null) {
                state.settle(true);
            }
            throw failure;
        }
        DeviceState state = devices;
        if (state != null) {
            state.settle(false);
        }
        return result;
    }

    /** Frees room to report that the heap is full, which a script's own values may keep it. */
    public void releaseSpareHeap() {
        spareHeap = null;
    }

    public void dispose() {
        DeviceState state = devices;
        if (state != null) {
            state.dispose();
        }
    }

    /** The host's {@code print}. */
    public void print(String text) {
        DeviceState state = devices;
        if (state != null) {
            state.beforePrint();
        }
        write(text);
    }

    /** Leaves nothing on its way to either stream. */
    public void flush() {
        try {
            env.out().flush();
            env.err().flush();
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private GlebaError cannotWrite(IOException cause) {
        // An interruption can make a stream fail, and must not look like an error that a script may catch.
        supervision.poll();
        return new GlebaError(ErrorKind.IO, "cannot write the output: " + cause.getMessage());
    }

    /** Writes to the script's output. */
    @TruffleBoundary
    public void write(String text) {
        try {
            env.out().write(text.getBytes(StandardCharsets.UTF_8));
            env.out().flush();
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }
}
