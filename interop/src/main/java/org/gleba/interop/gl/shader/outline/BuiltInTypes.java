package org.gleba.interop.gl.shader.outline;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gleba.interop.foreign.ShaderType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;
import org.jspecify.annotations.Nullable;

/** Reads the names of GLSL's own types. */
public final class BuiltInTypes {
    private static final Pattern SCALAR = Pattern.compile("(float|int|uint)(8|16|32|64)_t");
    private static final Pattern COMPOUND =
            Pattern.compile("([diub]?|[fiu](?:8|16|32|64))(vec|mat)([234])(?:x([234]))?");
    private static final Pattern OPAQUE = Pattern.compile("([iu]?)(sampler|image)(\\w+)");
    private static final Pattern FORMAT = Pattern.compile("(r|rg|rgba)(8|16|32)(f|i|ui|_snorm|)");
    private static final List<String> PLAIN_KINDS = List.of("1D", "2D", "3D");

    /** A scalar, vector or matrix before it is laid out. */
    record Shape(Scalar scalar, int rows, int columns) {}

    private BuiltInTypes() {}

    static @Nullable Shape numeric(String name) {
        Matcher sized = SCALAR.matcher(name);
        if (sized.matches()) {
            return new Shape(scalar(name.charAt(0) + sized.group(2)), 1, 1);
        }
        Matcher compound = COMPOUND.matcher(name);
        if (compound.matches()) {
            int first = Integer.parseInt(compound.group(3));
            int rows = compound.group(4) == null ? first : Integer.parseInt(compound.group(4));
            return new Shape(scalar(compound.group(1)), rows, compound.group(2).equals("mat") ? first : 1);
        }
        return switch (name) {
            case "float", "double", "int", "uint", "bool" -> new Shape(scalar(name.substring(0, 1)), 1, 1);
            default -> null;
        };
    }

    private static Scalar scalar(String prefix) {
        return switch (prefix) {
            case "", "f" -> Scalar.F32;
            case "d" -> Scalar.F64;
            case "i" -> Scalar.I32;
            case "u" -> Scalar.U32;
            case "b" -> Scalar.BOOL;
            default -> Scalar.valueOf(prefix.toUpperCase(Locale.ROOT));
        };
    }

    /** Null if it is no sampler or image. */
    public static ShaderType.@Nullable Opaque opaque(Declaration declaration) {
        Matcher name = OPAQUE.matcher(declaration.type());
        if (!name.matches() || !declaration.members().isEmpty()) {
            return null;
        }
        boolean image = name.group(2).equals("image");
        int axes = PLAIN_KINDS.indexOf(name.group(3)) + 1;
        TexelFormat format = null;
        for (String qualifier : declaration.qualifiers().keySet()) {
            Matcher parts = FORMAT.matcher(qualifier);
            if (parts.matches()) {
                format = format(parts);
            } else if (qualifier.startsWith("r11f") || qualifier.startsWith("rgb10")) {
                axes = 0;
            }
        }
        return new ShaderType.Opaque(declaration.type(), image, axes, scalar(name.group(1)), format);
    }

    private static TexelFormat format(Matcher parts) {
        String kind = parts.group(3);
        String letter = kind.equals("f") ? "f" : kind.equals("i") || kind.equals("_snorm") ? "i" : "u";
        return new TexelFormat(
                scalar(letter + parts.group(2)), parts.group(1).length(), kind.isEmpty() || kind.equals("_snorm"));
    }
}
