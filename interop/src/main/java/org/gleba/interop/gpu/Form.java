package org.gleba.interop.gpu;

import java.util.Arrays;
import java.util.BitSet;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.backend.KernelFacts;
import org.gleba.interop.backend.Preferences;
import org.gleba.interop.error.StackRoom;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.pass.Coarsening;
import org.gleba.interop.ir.pass.UsedParameters;
import org.gleba.interop.ir.pass.Verifier;
import org.jspecify.annotations.Nullable;

/** One compiled form of a kernel. */
final class Form {
    /** The sites whose checks it leaves out. */
    final BitSet omitted;

    final boolean mayFault;

    private final DeviceContext context;
    private final Kernel kernel;
    private final int[] sources;
    private final @Nullable Coarsening coarsening;
    private @Nullable Preferences preferences;
    private @Nullable Code plain;
    private @Nullable Code coarse;
    private @Nullable Geometry lastGeometry;
    /** What the driver is given in place of the last geometry, if that gains by coarsening. */
    private @Nullable Geometry shrunk;

    private static final class Code {
        final DriverKernel loaded;
        final int maxBlock;
        final long[] words;

        Code(DeviceContext context, Kernel kernel) {
            Verifier.verify(kernel);
            loaded = context.driver.load(kernel, context.settings.cacheFolder());
            context.stats.compiles++;
            maxBlock = loaded.maxBlock();
            words = new long[kernel.wordCount()];
        }
    }

    Form(DeviceContext context, Kernel kernel, BitSet omitted) {
        this.context = context;
        this.omitted = omitted;
        UsedParameters lean = UsedParameters.of(kernel);
        this.kernel = lean.kernel();
        mayFault = kernel.mayFault();
        coarsening = mayFault || !context.target().hidesLatency() ? null : Coarsening.of(kernel);
        sources = new int[lean.words().size()];
        Arrays.setAll(sources, lean.words()::get);
    }

    /** Compiles what the geometry needs, and gives the largest block that this can run in. */
    int prepare(Geometry geometry) {
        return codeFor(geometry).maxBlock;
    }

    private Code codeFor(Geometry geometry) {
        if (coarsening != null) {
            if (geometry != lastGeometry) {
                shrunk = coarsening.paysFor(geometry) ? coarsening.shrink(geometry) : null;
                lastGeometry = geometry;
            }
            if (shrunk != null) {
                if (coarse == null) {
                    coarse = compile(coarsening.apply(kernel));
                }
                coarse.words[sources.length] = geometry.threads(coarsening.axis());
                return coarse;
            }
        }
        return plain();
    }

    private Code plain() {
        if (plain == null) {
            plain = compile(kernel);
        }
        return plain;
    }

    private Code compile(Kernel source) {
        StackRoom.require();
        try (Builds.Pause _ = context.device().builds().pause(context)) {
            Code code = new Code(context, source);
            if (preferences != null) {
                code.loaded.prefer(preferences);
            }
            return code;
        }
    }

    /** {@code allWords} are those of the kernel with all its checks. */
    void launch(Queue queue, Geometry geometry, long[] allWords) {
        Code code = codeFor(geometry);
        for (int i = 0; i < sources.length; i++) {
            code.words[i] = allWords[sources[i]];
        }
        code.loaded.launch(queue.handle, shrunk != null ? shrunk : geometry, code.words);
    }

    /** Of the code that ran last, or else of that for a small launch. */
    KernelFacts facts() {
        return (shrunk != null && coarse != null ? coarse : plain()).loaded.facts();
    }

    void prefer(Preferences wanted) {
        preferences = wanted;
        if (plain != null) {
            plain.loaded.prefer(wanted);
        }
        if (coarse != null) {
            coarse.loaded.prefer(wanted);
        }
    }

    void close() {
        if (plain != null) {
            plain.loaded.close();
        }
        if (coarse != null) {
            coarse.loaded.close();
        }
    }
}
