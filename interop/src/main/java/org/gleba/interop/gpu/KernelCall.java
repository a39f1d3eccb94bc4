package org.gleba.interop.gpu;

import org.gleba.interop.ir.Geometry;

/** A launch of a {@link LoadedKernel}, which fills in one of these again and again. */
final class KernelCall implements Command {
    private static final Buffer[] NO_BUFFERS = {};
    private static final long[] NO_VALUES = {};

    final LoadedKernel kernel;
    final long[] words;
    Buffer[] buffers = NO_BUFFERS;
    long[] values = NO_VALUES;
    LaunchSize size;
    Geometry geometry;
    Form form;
    private boolean frozen;

    KernelCall(LoadedKernel kernel, long[] words, LaunchSize size, Geometry geometry, Form form) {
        this.kernel = kernel;
        this.words = words;
        this.size = size;
        this.geometry = geometry;
        this.form = form;
    }

    /** So that a kernel keeps no buffer alive. */
    void dropArguments() {
        buffers = NO_BUFFERS;
    }

    @Override
    public void issue(Queue queue) {
        kernel.issue(this, queue);
    }

    @Override
    public void complete(Queue queue) {
        if (kernel.prints()) {
            kernel.context().printReader.drain(queue, kernel.program());
        }
    }

    @Override
    public boolean needsHost() {
        return kernel.prints();
    }

    @Override
    public void retain() {
        kernel.context().kernels.retain(kernel);
    }

    @Override
    public void release() {
        kernel.context().kernels.release(kernel);
    }

    @Override
    public KernelCall frozen() {
        if (frozen) {
            return this;
        }
        KernelCall copy = new KernelCall(kernel, words.clone(), size, geometry, form);
        copy.frozen = true;
        copy.buffers = buffers.clone();
        copy.values = values.clone();
        return copy;
    }
}
