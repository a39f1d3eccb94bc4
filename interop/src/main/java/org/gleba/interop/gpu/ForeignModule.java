package org.gleba.interop.gpu;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.gleba.interop.backend.DriverFunction;
import org.gleba.interop.backend.DriverModule;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.backend.VariableUse;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.foreign.SourceTree;
import org.jspecify.annotations.Nullable;

/** Code that someone else wrote, in a context. It is unloaded when closed, or once nothing refers to any part of it. */
public final class ForeignModule implements AutoCloseable {
    private final DeviceContext context;
    private final DriverModule driver;
    private final ModuleSource source;
    private final ModuleFormat format;
    private final Reclaimer.Ticket ticket;
    private final Map<String, ForeignKernel> kernels = new HashMap<>();
    private final Map<String, Buffer> globals = new HashMap<>();
    /** Stands for all of its variables in the order of work, since a kernel that touches one may touch any. */
    private final Block variables = new Block(0, 0, MemoryKind.DEVICE);

    private @Nullable String digest;
    private volatile boolean closed;

    private ForeignModule(DeviceContext context, DriverModule driver, ModuleSource source) {
        this.context = context;
        this.driver = driver;
        this.source = source;
        format = source.format();
        Timeline timeline = context.timeline;
        ticket = context.reclaimer.track(this, () -> {
            timeline.finish();
            driver.close();
        });
    }

    /** Null if the context's device runs no code of that format. */
    public static @Nullable ForeignModule load(DeviceContext context, ModuleSource source) {
        context.enter();
        try {
            context.reclaimer.drain();
            context.device().builds().note(source);
            DriverModule driver = context.driver.loadModule(source, context.settings.cacheFolder());
            if (driver == null) {
                return null;
            }
            context.stats.compiles++;
            return new ForeignModule(context, driver, source);
        } finally {
            context.exit();
        }
    }

    public DeviceContext context() {
        return context;
    }

    public ModuleFormat format() {
        return format;
    }

    /** Stands for its source, headers and options. */
    public String digest() {
        if (digest == null) {
            digest = SourceDigests.of(source);
        }
        return digest;
    }

    public List<String> kernelNames() {
        return ask(DriverModule::kernels);
    }

    public List<String> globalNames() {
        return ask(DriverModule::globals);
    }

    /** Null for code that came compiled. */
    public @Nullable SourceTree sources() {
        enter();
        try {
            return driver.sources();
        } finally {
            context.exit();
        }
    }

    public List<Diagnostic> diagnostics() {
        return ask(DriverModule::diagnostics);
    }

    /** Null if there is no such kernel. */
    public @Nullable ForeignKernel kernel(String name) {
        enter();
        try {
            return kernels.computeIfAbsent(name, _ -> {
                try (Builds.Pause _ = context.device().builds().pause(context)) {
                    DriverFunction function = driver.function(name);
                    return function == null ? null : new ForeignKernel(this, name, function);
                }
            });
        } finally {
            context.exit();
        }
    }

    /** A new view of a variable; null if there is none of that name. */
    public @Nullable Buffer global(String name) {
        enter();
        try {
            Buffer whole = globals.computeIfAbsent(name, this::findGlobal);
            return whole == null ? null : whole.allocation.view(whole.dtype(), whole.shape);
        } finally {
            context.exit();
        }
    }

    private @Nullable Buffer findGlobal(String name) {
        DriverModule.Global global = driver.global(name);
        if (global == null) {
            return null;
        }
        // Earlier launches may be writing it, and have left no trace on its own block.
        context.timeline.finish();
        GlobalLayout layout = GlobalLayout.of(global);
        Allocation memory = Allocation.borrowed(context, global.memory(), global.bytes());
        memory.lender = this;
        return memory.view(layout.dtype(), layout.extents());
    }

    void addVariablesTo(Operation launch, VariableUse use) {
        if (use != VariableUse.NONE) {
            launch.touches(variables, Span.ALL, use == VariableUse.WRITES);
            for (Buffer global : globals.values()) {
                launch.reaches(global.allocation, use == VariableUse.WRITES);
            }
        }
    }

    private <T> T ask(Function<DriverModule, T> question) {
        enter();
        try {
            return question.apply(driver);
        } finally {
            context.exit();
        }
    }

    /** Takes the context's lock, under which the module stays open. */
    void enter() {
        requireOpen();
        context.enter();
        if (closed) {
            context.exit();
            throw Errors.closed("the module");
        }
    }

    public boolean isClosed() {
        return closed || context.isClosed();
    }

    public void requireOpen() {
        if (isClosed()) {
            throw new GlebaError(ErrorKind.CLOSED, "the module is closed", closed ? null : "its context was closed");
        }
    }

    /** Waits for the work that is queued. */
    @Override
    public void close() {
        closed = true;
        if (context.enterIfOpen()) {
            try {
                for (Buffer global : globals.values()) {
                    global.allocation.close("its module was closed or reloaded");
                }
                ticket.release();
            } finally {
                context.exit();
            }
        }
    }
}
