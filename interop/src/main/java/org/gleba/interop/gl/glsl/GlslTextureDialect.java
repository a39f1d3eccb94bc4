package org.gleba.interop.gl.glsl;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TextureType;
import org.gleba.interop.ir.emit.TextureDialect;

/** A texture carries its own filter and wraps, but GLSL's coordinates always run from 0 to 1. */
final class GlslTextureDialect implements TextureDialect {
    @Override
    public String parameter(String name, TextureType type) {
        Scalar register = type.format().register();
        String prefix = register.isFloat() ? "" : register.isSigned() ? "i" : "u";
        return "uniform " + prefix + "sampler" + type.axes() + "D " + name;
    }

    @Override
    public List<String> opening(String name, TextureType type) {
        return List.of();
    }

    @Override
    public String sample(String result, String name, TextureType type, List<String> coordinates) {
        String vector = type.axes() == 1 ? "float" : "vec" + type.axes();
        List<String> near = new ArrayList<>();
        for (String coordinate : coordinates) {
            boolean periodic = type.sampling().wraps().get(near.size()).isPeriodic();
            near.add(periodic ? "first_periods(" + coordinate + ")" : coordinate);
        }
        String point = vector + "(" + String.join(", ", near) + ")";
        if (!type.sampling().normalized()) {
            // From a texel's centre, the rounding of the quotient cannot lead into its neighbour.
            String texel = type.sampling().linear() ? point : "(floor(" + point + ") + 0.5)";
            point = texel + " / " + vector + "(textureSize(" + name + ", 0))";
        }
        return result + " = textureLod(" + name + ", " + point + ", 0.0);";
    }
}
