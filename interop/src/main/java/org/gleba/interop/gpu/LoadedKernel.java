package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.gleba.interop.backend.Preferences;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Program;
import org.gleba.interop.ir.pass.LoopLimit;
import org.jspecify.annotations.Nullable;

/** A program in a context: the launch path. Once warm, a launch allocates nothing and looks nothing up. */
public final class LoadedKernel {
    private static final int ABSENT = -1;

    /** Its place in the {@link KernelTable}. */
    int id = ABSENT;

    long lastLaunch;
    /** How many steps of graphs launch it. */
    int recorded;

    private final DeviceContext context;
    private final Program program;
    private final Variants variants;
    private final Parameter[] parameters;
    private final long[] words;
    /** The buffers that the kernel reads or writes, by their number in a launch. */
    private final int[] used;

    private final boolean[] written;
    private final BitSet usedNumbers = new BitSet();
    private final BitSet writtenNumbers = new BitSet();
    private int faultWord = ABSENT;
    private int numberWord = ABSENT;
    private int logWord = ABSENT;
    private int maxBlock;
    private @Nullable LaunchSize lastSize;
    private @Nullable Geometry lastGeometry;
    private @Nullable KernelCall reusedCall;

    LoadedKernel(DeviceContext context, Program program) {
        this.context = context;
        LoopLimit limit = LoopLimit.of(program, context.target());
        this.program = limit == null ? program : limit.program();
        Kernel kernel = this.program.kernel();
        variants = new Variants(context, kernel, limit);
        parameters = kernel.parameters().toArray(new Parameter[0]);
        words = new long[kernel.wordCount()];
        maxBlock = context.target().maxBlock();
        List<Integer> buffers = new ArrayList<>();
        int word = 0;
        for (Parameter parameter : parameters) {
            if (parameter instanceof Parameter.Pointer pointer) {
                switch (pointer.buffer()) {
                    case Parameter.Pointer.FAULT_RECORD -> faultWord = word;
                    case Parameter.Pointer.PRINT_LOG -> logWord = word;
                    default -> {
                        writtenNumbers.set(pointer.buffer(), kernel.writes(pointer.memory()));
                        buffers.add(pointer.buffer());
                    }
                }
                word++;
            } else if (parameter instanceof Parameter.LaunchNumber) {
                numberWord = word;
            } else if (parameter instanceof Parameter.Image image) {
                buffers.add(image.buffer());
            }
            word++;
        }
        used = new int[buffers.size()];
        written = new boolean[used.length];
        for (int i = 0; i < used.length; i++) {
            used[i] = buffers.get(i);
            usedNumbers.set(used[i]);
            written[i] = writtenNumbers.get(used[i]);
        }
    }

    public DeviceContext context() {
        return context;
    }

    /** Whether the kernel reads or writes a launch's buffer of that number. */
    boolean uses(int buffer) {
        return usedNumbers.get(buffer);
    }

    boolean writes(int buffer) {
        return writtenNumbers.get(buffer);
    }

    Program program() {
        return program;
    }

    /**
     * Queues a run. The caller vouches that each buffer has the {@link Buffer#type()} that the program was built for;
     * everything that can change afterwards is checked here.
     */
    public void launch(Buffer[] buffers, long[] values, LaunchSize size, Stream stream) {
        context.enter();
        try {
            stream.requireUsableIn(context);
            for (Buffer buffer : buffers) {
                buffer.requireUsableIn(context);
            }
            if (id == ABSENT) {
                context.kernels.admit(this);
            }
            if (context.hasTwins) {
                claim(buffers, stream.queue);
            }
            fillWords(buffers, values);
            for (Geometry geometry = geometry(size); geometry != null; geometry = geometry(size)) {
                Form form = variants.choose(geometry, words);
                int limit = form.prepare(geometry);
                if (geometry.threadsPerBlock() <= limit) {
                    run(form, geometry, buffers, values, size, stream);
                    return;
                }
                // Only the compiled code tells how large a block its registers allow.
                maxBlock = limit;
                lastSize = null;
            }
        } finally {
            context.exit();
        }
    }

    private void claim(Buffer[] buffers, Queue queue) {
        List<Buffer> wanted = new ArrayList<>(used.length);
        for (int number : used) {
            wanted.add(buffers[number]);
        }
        MappedTwin.claimAll(wanted, queue);
    }

    private @Nullable Geometry geometry(LaunchSize size) {
        if (size != lastSize && !size.equals(lastSize)) {
            lastGeometry = size.resolve(
                    program.kernel().name(),
                    program.wholeBlocks(),
                    context.device().info(),
                    maxBlock);
        }
        lastSize = size;
        return lastGeometry;
    }

    private void fillWords(Buffer[] buffers, long[] values) {
        int word = 0;
        for (Parameter parameter : parameters) {
            if (parameter instanceof Parameter.Pointer pointer) {
                if (pointer.buffer() >= 0) {
                    Buffer buffer = buffers[pointer.buffer()];
                    Block block = buffer.allocation.block;
                    // An empty buffer has no memory, yet the driver wants a real handle.
                    words[word] = block == null ? context.faults.tableHandle() : block.handle;
                    words[word + 1] = buffer.size() == 0 ? 0 : buffer.offset;
                }
                word++;
            } else if (parameter instanceof Parameter.Value value) {
                words[word] = values[value.index()];
            } else if (parameter instanceof Parameter.Extent extent) {
                words[word] = buffers[extent.buffer()].shape[extent.axis()];
            } else if (parameter instanceof Parameter.Stride stride) {
                words[word] = stride.variable().type().wrap(buffers[stride.buffer()].strides[stride.axis()]);
            } else if (parameter instanceof Parameter.Image image) {
                words[word] = buffers[image.buffer()].openBlock().handle;
            }
            word++;
        }
    }

    private void run(Form form, Geometry geometry, Buffer[] buffers, long[] values, LaunchSize size, Stream stream) {
        if (reusedCall == null) {
            reusedCall = new KernelCall(this, words, size, geometry, form);
        }
        KernelCall call = reusedCall;
        call.buffers = buffers;
        call.values = values;
        call.size = size;
        call.geometry = geometry;
        call.form = form;
        if (prints()) {
            context.printReader.prepare();
        }
        long slot = form.mayFault ? arm(buffers) : 0;
        Operation operation =
                context.operation(Operation.Kind.LAUNCH, program.kernel().name());
        operation.faults = slot;
        for (int i = 0; i < used.length; i++) {
            operation.uses(buffers[used[i]], written[i]);
        }
        try {
            operation.submit(stream, call);
        } finally {
            call.dropArguments();
        }
    }

    boolean prints() {
        return logWord != ABSENT;
    }

    void issue(KernelCall call, Queue queue) {
        lastLaunch = queue.issued;
        if (prints()) {
            call.words[logWord] = context.printReader.logHandle();
        }
        if (call.form.mayFault) {
            call.words[numberWord] = Faults.launchNumber(lastLaunch, id);
        }
        try {
            call.form.launch(queue, call.geometry, call.words);
        } catch (RuntimeException | Error stopped) {
            if (context.driver.isHostMemory()) {
                context.scratch.reset();
            }
            throw stopped;
        }
    }

    private long arm(Buffer[] buffers) {
        Allocation output = null;
        for (int i = 0; i < used.length && output == null; i++) {
            output = written[i] ? buffers[used[i]].allocation : null;
        }
        long slot = context.faults.arm(output);
        words[faultWord] = context.faults.tableHandle();
        words[faultWord + 1] = Faults.offsetOf(slot);
        return slot;
    }

    public KernelInspector inspector() {
        return new KernelInspector(context, program.kernel().name(), false, () -> {
            if (id == ABSENT) {
                context.kernels.admit(this);
            }
            return variants.facts();
        });
    }

    /** Holds for the code that is compiled later too. */
    public void prefer(Preferences preferences) {
        context.enter();
        try {
            variants.prefer(preferences);
        } finally {
            context.exit();
        }
    }

    /** No queued work uses the kernel. Another launch loads it again. */
    void unload() {
        id = ABSENT;
        variants.unload();
    }
}
