package org.gleba.language.device;

import java.util.List;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Texture;
import org.gleba.interop.gpu.TextureRules;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** The built-in functions that give textures and samplers. */
public final class TextureBuiltins implements BuiltinPart {
    private static final int SCALED = 4;
    private static final int CHANNELS = 5;

    @Override
    public List<String> names() {
        return List.of("texture", "sampler");
    }

    @Override
    public @Nullable Object make(String name) {
        return switch (name) {
            case "texture" ->
                new Builtin(
                                name,
                                "b, " + SamplingOptions.PARAMETERS + ", scaled = nil, channels = false",
                                "A copy of a buffer of one to three axes, which kernels can sample. filter is \"linear\""
                                        + " or \"nearest\"; wrap is \"clamp\", \"border\", \"repeat\" or \"mirror\"."
                                        + " normalized coordinates run from 0 to 1. scaled samples 8- and 16-bit"
                                        + " integers as floats up to 1, and is the default when they are blended."
                                        + " channels takes the last axis as the channels, as a picture has them.",
                                TextureBuiltins::texture)
                        .promising(Conduct.READS);
            case "sampler" ->
                new Builtin(
                        name,
                        SamplingOptions.PARAMETERS,
                        "What an OpenCL kernel's sampler_t parameter takes. The settings are those of texture.",
                        TextureBuiltins::sampler);
            default -> null;
        };
    }

    /** Whether this is {@code texture}, which also serves as a type. */
    public static boolean isType(Object value) {
        return value instanceof Builtin function && function.name().equals("texture");
    }

    /** For a value that is declared as a texture. */
    public static Object requireTexture(Object value) {
        if (!(value instanceof TextureValue)) {
            throw Errors.type("expected a texture, found " + Values.describe(value));
        }
        return value;
    }

    private static Object texture(Arguments arguments) {
        BufferValue source = arguments.as(0, BufferValue.class, "a buffer");
        Buffer buffer = source.buffer();
        boolean channels = arguments.bool(CHANNELS, false);
        int axes = TextureRules.axesOf(buffer, channels);
        TexelFormat plain = TextureRules.formatOf(buffer, channels);
        Sampling sampling = SamplingOptions.read(arguments, 1, axes);
        TexelFormat format = SamplingOptions.scale(plain, sampling, arguments, SCALED);
        return new TextureValue(source.session(), Texture.of(buffer, format, sampling, source.stream()), channels);
    }

    private static Object sampler(Arguments arguments) {
        Sampling sampling = SamplingOptions.read(arguments, 0, 1);
        GlebaError obstacle = TextureRules.obstacle(sampling);
        if (obstacle != null) {
            throw obstacle;
        }
        return new SamplerValue(sampling);
    }
}
