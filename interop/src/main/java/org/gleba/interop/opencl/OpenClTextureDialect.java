package org.gleba.interop.opencl;

import java.util.List;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.TextureType;
import org.gleba.interop.ir.emit.TextureDialect;

/** An image's sampler is compiled in. */
final class OpenClTextureDialect implements TextureDialect {
    @Override
    public String parameter(String name, TextureType type) {
        return "__read_only image" + type.axes() + "d_t " + name;
    }

    @Override
    public List<String> opening(String name, TextureType type) {
        Sampling sampling = type.sampling();
        String address = switch (sampling.wraps().getFirst()) {
            case CLAMP -> "CLK_ADDRESS_CLAMP_TO_EDGE";
            case BORDER -> "CLK_ADDRESS_CLAMP";
            case REPEAT -> "CLK_ADDRESS_REPEAT";
            case MIRROR -> "CLK_ADDRESS_MIRRORED_REPEAT";
        };
        String coordinates = sampling.normalized() ? "CLK_NORMALIZED_COORDS_TRUE" : "CLK_NORMALIZED_COORDS_FALSE";
        String filter = sampling.linear() ? "CLK_FILTER_LINEAR" : "CLK_FILTER_NEAREST";
        return List.of(
                "const sampler_t " + sampler(name) + " = " + String.join(" | ", coordinates, address, filter) + ";");
    }

    @Override
    public String sample(String result, String name, TextureType type, List<String> coordinates) {
        String function = switch (type.format().register()) {
            case I32 -> "read_imagei";
            case U32 -> "read_imageui";
            default -> "read_imagef";
        };
        String lanes = String.join(", ", coordinates);
        String point = switch (type.axes()) {
            case 1 -> lanes;
            case 2 -> "(float2)(" + lanes + ")";
            default -> "(float4)(" + lanes + ", 0.0f)";
        };
        return result + " = " + function + "(" + name + ", " + sampler(name) + ", " + point + ");";
    }

    /** No name of the emitter's ends like this. */
    private static String sampler(String image) {
        return image + "sampler";
    }
}
