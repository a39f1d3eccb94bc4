package org.gleba.interop.gpu;

import org.gleba.interop.ir.Geometry;

/** A launch of a {@link ForeignKernel}. Its arguments are its own, so it never changes. */
final class ForeignCall implements Command {
    final ForeignKernel kernel;
    final ForeignArguments arguments;
    final LaunchSize size;
    final Geometry geometry;
    final int axes;
    final int shared;

    ForeignCall(
            ForeignKernel kernel,
            ForeignArguments arguments,
            LaunchSize size,
            Geometry geometry,
            int axes,
            int shared) {
        this.kernel = kernel;
        this.arguments = arguments;
        this.size = size;
        this.geometry = geometry;
        this.axes = axes;
        this.shared = shared;
    }

    @Override
    public void issue(Queue queue) {
        kernel.issue(this, queue);
    }

    @Override
    public void complete(Queue queue) {
        kernel.checkGuards(arguments, queue);
    }

    @Override
    public boolean needsHost() {
        return kernel.needsHost();
    }
}
