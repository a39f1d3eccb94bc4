package org.gleba.interop.cuda;

import java.util.List;
import java.util.StringJoiner;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TextureType;
import org.gleba.interop.ir.emit.TextureDialect;

/** A texture object holds its own sampling. It is read in PTX, since NVRTC's quick mode leaves out {@code tex2D}. */
final class CudaTextureDialect implements TextureDialect {
    /** By the number of axes. Three coordinates travel as four. */
    private static final List<String> POINTS = List.of("{%5}", "{%5, %6}", "{%5, %6, %7, %7}");

    @Override
    public String parameter(String name, TextureType type) {
        return "unsigned long long " + name;
    }

    @Override
    public List<String> opening(String name, TextureType type) {
        return List.of();
    }

    @Override
    public String sample(String result, String name, TextureType type, List<String> coordinates) {
        Scalar register = type.format().register();
        StringJoiner outputs = new StringJoiner(", ");
        for (String lane : List.of(".x", ".y", ".z", ".w")) {
            outputs.add(operand(register.isFloat() ? "=f" : "=r", result + lane));
        }
        StringJoiner inputs = new StringJoiner(", ").add(operand("l", name));
        for (String coordinate : coordinates) {
            inputs.add(operand("f", coordinate));
        }
        String channel = register.isFloat() ? "f32" : register.isSigned() ? "s32" : "u32";
        return "asm(\"tex." + type.axes() + "d.v4." + channel + ".f32 {%0, %1, %2, %3}, [%4, "
                + POINTS.get(type.axes() - 1) + "];\" : " + outputs + " : " + inputs + ");";
    }

    private static String operand(String constraint, String value) {
        return "\"" + constraint + "\"(" + value + ")";
    }
}
