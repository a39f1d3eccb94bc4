package org.gleba.interop.gpu;

import java.util.Arrays;
import java.util.BitSet;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.pass.UsedParameters;
import org.gleba.interop.ir.pass.Verifier;

/** One compiled form of a kernel. */
final class Form {
    /** The sites whose checks it leaves out. */
    final BitSet omitted;

    final int maxBlock;
    final boolean mayFault;

    private final DriverKernel code;
    private final int[] sources;
    private final long[] words;

    Form(DeviceContext context, Kernel kernel, BitSet omitted) {
        this.omitted = omitted;
        UsedParameters lean = UsedParameters.of(kernel);
        Verifier.verify(lean.kernel());
        code = context.driver.load(lean.kernel(), context.settings.cacheFolder());
        context.stats.compiles++;
        maxBlock = code.maxBlock();
        mayFault = kernel.mayFault();
        words = new long[lean.words().size()];
        sources = new int[words.length];
        Arrays.setAll(sources, lean.words()::get);
    }

    /** {@code allWords} are those of the kernel with all its checks. */
    void launch(Queue queue, Geometry geometry, long[] allWords) {
        for (int i = 0; i < words.length; i++) {
            words[i] = allWords[sources[i]];
        }
        code.launch(queue.handle, geometry, words);
    }

    void close() {
        code.close();
    }
}
