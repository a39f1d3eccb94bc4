package org.gleba.interop.gpu;

import java.util.List;
import org.gleba.interop.cuda.CudaDialect;
import org.gleba.interop.gl.glsl.GlslFeatures;
import org.gleba.interop.gl.glsl.Shader;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Program;
import org.gleba.interop.ir.Target;
import org.gleba.interop.ir.emit.Emitter;
import org.gleba.interop.ir.pass.LoopEscape;
import org.gleba.interop.opencl.OpenClDialect;

/** The source code that kernels become, for reading. It needs no driver. */
public enum Listings {
    CUDA,
    OPENCL,
    GLSL;

    /** What a typical GPU offers through this back end. */
    public Target target() {
        if (this == GLSL) {
            return GlslFeatures.PORTABLE.target(1024, 32 * 1024);
        }
        return new Target(true, true, this == CUDA ? 32 : 0, false, 1024, 48 * 1024);
    }

    /** With all their checks, as for a launch whose sizes prove nothing. */
    public String of(List<Program> programs) {
        List<Kernel> kernels = programs.stream()
                .map(program -> LoopEscape.apply(program.kernel()))
                .toList();
        if (this == GLSL) {
            return Shader.listing(kernels, GlslFeatures.PORTABLE);
        }
        return Emitter.emit(kernels, this == CUDA ? new CudaDialect() : new OpenClDialect());
    }
}
