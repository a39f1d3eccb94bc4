package org.gleba.language.device;

import org.gleba.interop.gpu.Direct3d;
import org.gleba.interop.gpu.TextureRules;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Nil;

/** The methods by which a context takes an application's graphics objects, and gives them back. */
final class ApplicationMembers {
    private static final int SAMPLING = 5;

    private ApplicationMembers() {}

    static Builtin handBack(String name) {
        return new Builtin(
                name,
                "",
                "Lets the application use the graphics objects that it imported or named, after the work that is queued"
                        + " on them. sync() and the end of an evaluation do that too, but also wait.",
                arguments -> {
                    ContextValue self = arguments.self(ContextValue.class);
                    self.target().knownObjects().handBack(self.session.streamFor(self.target()));
                    return Nil.VALUE;
                });
    }

    static Builtin importDirect3d(String name) {
        return new Builtin(
                name,
                "pointer, shape, dtype = f32, version = 11, texture = false, " + SamplingOptions.PARAMETERS
                        + ", scaled = nil",
                "A buffer over the application's resource of Direct3D 9, 10 or 11, or with texture: true a texture. It"
                        + " needs CUDA on Windows. Closing it leaves the resource alone.",
                ApplicationMembers::importDirect3d);
    }

    private static Object importDirect3d(Arguments arguments) {
        ContextValue self = arguments.self(ContextValue.class);
        Direct3d resource = new Direct3d(self.target(), arguments.integer(3, 11), arguments.integer(0));
        long[] shape = Extents.of(arguments, 1);
        DType dtype = arguments.has(2) ? arguments.dtype(2) : Scalar.F32;
        if (!arguments.bool(4, false)) {
            for (int setting = SAMPLING; setting <= SAMPLING + 3; setting++) {
                if (arguments.has(setting)) {
                    throw arguments.wrongValue(setting, "goes only with texture: true");
                }
            }
            return BufferValue.fresh(self.session, resource.buffer(dtype, shape));
        }
        Sampling sampling = SamplingOptions.read(arguments, SAMPLING, TextureRules.axesOf(shape));
        TexelFormat format = SamplingOptions.scale(TextureRules.formatOf(dtype), sampling, arguments, SAMPLING + 3);
        return new TextureValue(self.session, resource.texture(format, sampling, shape), false);
    }
}
