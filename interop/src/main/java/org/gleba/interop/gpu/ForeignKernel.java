package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.gleba.interop.backend.DriverFunction;
import org.gleba.interop.backend.Preferences;
import org.gleba.interop.backend.VariableUse;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ForeignParameter;
import org.gleba.interop.gpu.ForeignArguments.Use;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.loader.StandardOutput;
import org.jspecify.annotations.Nullable;

/** A kernel of a {@link ForeignModule}: its launch path. */
public final class ForeignKernel {
    private final ForeignModule module;
    private final DeviceContext context;
    final String name;
    private final DriverFunction function;
    private final List<ForeignParameter> parameters;
    private final boolean prints;
    private final VariableUse variableUse;
    private final long maxShared;
    private final int wordCount;
    private @Nullable LaunchSize lastSize;
    private @Nullable Geometry lastGeometry;
    private Suspects.@Nullable Launches launches;

    ForeignKernel(ForeignModule module, String name, DriverFunction function) {
        this.module = module;
        this.name = name;
        this.function = function;
        context = module.context();
        parameters = function.parameters();
        prints = function.prints();
        variableUse = function.variableUse();
        maxShared = function.maxDynamicShared();
        int words = 0;
        for (ForeignParameter parameter : parameters) {
            words += parameter.type().words();
        }
        wordCount = words;
    }

    public ForeignModule module() {
        return module;
    }

    public List<ForeignParameter> parameters() {
        return parameters;
    }

    int wordCount() {
        return wordCount;
    }

    public KernelInspector inspector() {
        return new KernelInspector(context, name, true, () -> {
            module.requireOpen();
            return function.facts();
        });
    }

    public void prefer(Preferences preferences) {
        module.enter();
        try {
            function.facts().prefer(preferences);
        } finally {
            context.exit();
        }
    }

    /** Names an argument in a message. */
    public String subject(int position, @Nullable String parameter) {
        return (parameter == null ? "argument " + (position + 1) : "the argument '" + parameter + "'") + " of kernel "
                + name;
    }

    /**
     * Queues a run. The caller vouches for the arguments' types; everything that can change afterwards is checked here.
     *
     * @param axes how many axes the size was given on
     */
    public void launch(ForeignArguments arguments, LaunchSize size, int axes, long shared, Stream stream) {
        module.enter();
        try {
            stream.requireUsableIn(context);
            if (arguments.textures != null) {
                arguments.textures.place(this, arguments, stream);
            }
            if (context.hasTwins) {
                claim(arguments, stream.queue);
            }
            for (Use use = arguments.uses; use != null; use = use.next()) {
                place(use, arguments);
            }
            if (shared > maxShared) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "kernel " + name + " cannot have " + shared + " bytes of dynamic shared memory",
                        "here it can have at most " + maxShared);
            }
            Geometry geometry = geometry(size);
            if (geometry != null) {
                describe(arguments)
                        .submit(stream, new ForeignCall(this, arguments, size, geometry, axes, (int) shared));
            }
        } finally {
            context.exit();
        }
    }

    private void claim(ForeignArguments arguments, Queue queue) {
        List<Buffer> wanted = new ArrayList<>();
        for (Use use = arguments.uses; use != null; use = use.next()) {
            use.buffer().requireUsableIn(context);
            wanted.add(use.buffer());
        }
        MappedTwin.claimAll(wanted, queue);
    }

    private void place(Use use, ForeignArguments arguments) {
        Buffer buffer = use.buffer();
        buffer.requireUsableIn(context);
        Block block = buffer.allocation.block;
        if (block == null || buffer.size() == 0 || use.at() == ForeignArguments.NOWHERE) {
            return;
        }
        if (use.asAddress()) {
            arguments.put(use.at(), Long.BYTES, buffer.address());
        } else {
            int word = use.at() / Long.BYTES;
            arguments.words[word] = block.handle;
            arguments.words[word + 1] = buffer.offset;
            arguments.words[word + 2] = buffer.bytes();
        }
    }

    private @Nullable Geometry geometry(LaunchSize size) {
        if (size != lastSize && !size.equals(lastSize)) {
            lastGeometry = size.withBlockOf(name, function.requiredBlock())
                    .resolve(name, true, context.device().info(), function.maxBlock());
        }
        lastSize = size;
        return lastGeometry;
    }

    private Operation describe(ForeignArguments arguments) {
        Operation operation = context.operation(Operation.Kind.LAUNCH, name);
        for (Use use = arguments.uses; use != null; use = use.next()) {
            operation.uses(use.buffer(), use.written());
        }
        addVariablesTo(operation);
        context.exposed.addAllTo(operation);
        return operation;
    }

    void addVariablesTo(Operation operation) {
        module.addVariablesTo(operation, variableUse);
    }

    boolean needsHost() {
        return prints || context.settings.check();
    }

    void issue(ForeignCall call, Queue queue) {
        launches = context.suspects.note(launches, name, queue);
        if (prints) {
            KernelOutput output = context.settings.output();
            output.flush();
            StandardOutput.capture(
                    () -> {
                        enqueue(call, queue);
                        context.timeline.finish(queue);
                    },
                    output::text);
        } else {
            enqueue(call, queue);
        }
    }

    private void enqueue(ForeignCall call, Queue queue) {
        ForeignArguments arguments = call.arguments;
        if (arguments.origin == null) {
            function.launch(queue.handle, call.geometry, call.axes, call.shared, arguments.words);
        } else if (!function.launchFrom(arguments.origin, queue.handle, call.geometry, call.axes, arguments.words)) {
            throw offsetRefused(name);
        }
    }

    public static GlebaError offsetRefused(String kernel) {
        return new GlebaError(
                ErrorKind.VALUE,
                "kernel " + kernel + " cannot be launched with offset:, which only OpenCL C has",
                "pass the offset as an argument");
    }

    void checkGuards(ForeignArguments arguments, Queue queue) {
        if (!context.settings.check()) {
            return;
        }
        context.timeline.finish(queue);
        List<Use> inOrder = new ArrayList<>();
        for (Use use = arguments.uses; use != null; use = use.next()) {
            inOrder.addFirst(use);
        }
        // Where two are views of one buffer, the one that is meant to be written gets the blame.
        inOrder.sort(Comparator.comparing(use -> !use.written()));
        Overruns overruns = new Overruns();
        for (Use use : inOrder) {
            overruns.inspect(
                    use.buffer(),
                    subject(use.position(), parameters.get(use.position()).name()));
        }
        overruns.raiseAny();
    }
}
