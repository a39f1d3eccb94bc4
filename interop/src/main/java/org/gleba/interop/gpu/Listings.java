package org.gleba.interop.gpu;

import org.gleba.interop.cuda.CudaDialect;
import java.util.List;
import org.gleba.interop.opencl.OpenClDialect;
import org.gleba.interop.ir.Program;
import org.gleba.interop.ir.Target;
import org.gleba.interop.ir.pass.LoopEscape;
import org.gleba.interop.ir.emit.Emitter;
import org.gleba.interop.ir.Kernel;

/** The source code that kernels become, for reading. It needs no driver. */
public enum Listings {
    CUDA(new Target(true, true, 32, false, 1024, 48 * 1024)),
    OPENCL(new Target(true, true, 0, false, 1024, 48 * 1024));

    private final Target target;

    Listings(Target target) {
        this.target = target;
    }

    /** What a typical GPU offers through this back end. */
    public Target target() {
        return target;
    }

    /** With all their checks, as for a launch whose sizes prove nothing. */
    public String of(List<Program> programs) {
        List<Kernel> kernels = programs.stream()
                .map(program -> LoopEscape.apply(program.kernel()))
                .toList();
        return Emitter.emit(kernels, this == CUDA ? new CudaDialect() : new OpenClDialect());
    }
}
