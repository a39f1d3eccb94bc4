package org.gleba.language.device;

import java.util.function.Supplier;
import org.gleba.interop.foreign.ForeignType;
import org.gleba.interop.gpu.ForeignArguments;
import org.gleba.interop.gpu.ForeignTextures.Role;
import org.gleba.interop.gpu.Texture;

/** Matches textures and samplers to the parameters of a module's kernel. */
final class TextureArguments {
    /** What a field of 64 bits in a struct is taken for when it is given a texture. */
    static final ForeignType FIELD = new ForeignType.Image(0, true, false);

    private TextureArguments() {}

    /** False if the value does not suit the type. {@code subject} names the argument. */
    static boolean pack(
            ForeignType type, Object value, int position, int at, ForeignArguments packed, Supplier<String> subject) {
        if (value instanceof SamplerValue sampler && type instanceof ForeignType.Sampler) {
            packed.textures().addSampler(at, sampler.sampling());
            return true;
        }
        if (!(value instanceof TextureValue holder)) {
            return false;
        }
        Texture texture = holder.target();
        if (texture.isClosed()) {
            throw texture.closedError(subject.get());
        }
        Role role = Role.SAMPLER;
        if (type instanceof ForeignType.Image image) {
            if (image.axes() != 0 && image.axes() != texture.type().axes()) {
                return false;
            }
            role = image.written() ? Role.WRITTEN : Role.SAMPLED;
        }
        packed.textures().add(position, at, texture, role);
        return true;
    }
}
