package org.gleba.interop.gl.base;

import java.util.List;
import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;
import org.jspecify.annotations.Nullable;

/** The scalar types of OpenGL and OpenCL against Gleba's dtypes, and the texel formats that are made of them. */
public final class GlTypes {
    /** Stands for a type or format that OpenGL lacks. */
    public static final int NONE = 0;

    public static final List<Row> SCALARS = List.of(
            new Row(
                    Scalar.I8,
                    Gl.GL_BYTE,
                    "char",
                    List.of(Gl.GL_R8I, Gl.GL_RG8I, Gl.GL_RGBA8I),
                    List.of(Gl.GL_R8_SNORM, Gl.GL_RG8_SNORM, Gl.GL_RGBA8_SNORM)),
            new Row(
                    Scalar.U8,
                    Gl.GL_UNSIGNED_BYTE,
                    "uchar",
                    List.of(Gl.GL_R8UI, Gl.GL_RG8UI, Gl.GL_RGBA8UI),
                    List.of(Gl.GL_R8, Gl.GL_RG8, Gl.GL_RGBA8)),
            new Row(
                    Scalar.I16,
                    Gl.GL_SHORT,
                    "short",
                    List.of(Gl.GL_R16I, Gl.GL_RG16I, Gl.GL_RGBA16I),
                    List.of(Gl.GL_R16_SNORM, Gl.GL_RG16_SNORM, Gl.GL_RGBA16_SNORM)),
            new Row(
                    Scalar.U16,
                    Gl.GL_UNSIGNED_SHORT,
                    "ushort",
                    List.of(Gl.GL_R16UI, Gl.GL_RG16UI, Gl.GL_RGBA16UI),
                    List.of(Gl.GL_R16, Gl.GL_RG16, Gl.GL_RGBA16)),
            new Row(Scalar.I32, Gl.GL_INT, "int", List.of(Gl.GL_R32I, Gl.GL_RG32I, Gl.GL_RGBA32I), List.of()),
            new Row(
                    Scalar.U32,
                    Gl.GL_UNSIGNED_INT,
                    "uint",
                    List.of(Gl.GL_R32UI, Gl.GL_RG32UI, Gl.GL_RGBA32UI),
                    List.of()),
            new Row(Scalar.I64, Gl.GL_INT64_ARB, "long", List.of(), List.of()),
            new Row(Scalar.U64, Gl.GL_UNSIGNED_INT64_ARB, "ulong", List.of(), List.of()),
            new Row(Scalar.F16, Gl.GL_HALF_FLOAT, "half", List.of(Gl.GL_R16F, Gl.GL_RG16F, Gl.GL_RGBA16F), List.of()),
            new Row(Scalar.F32, Gl.GL_FLOAT, "float", List.of(Gl.GL_R32F, Gl.GL_RG32F, Gl.GL_RGBA32F), List.of()),
            new Row(Scalar.F64, Gl.GL_DOUBLE, "double", List.of(), List.of()));

    private static final List<Integer> CHANNELS = List.of(1, 2, 4);
    private static final List<Integer> LAYOUTS = List.of(Gl.GL_RED, Gl.GL_RG, Gl.GL_RGB, Gl.GL_RGBA);
    private static final List<Integer> INTEGER_LAYOUTS =
            List.of(Gl.GL_RED_INTEGER, Gl.GL_RG_INTEGER, Gl.GL_RGB_INTEGER, Gl.GL_RGBA_INTEGER);
    private static final List<Integer> TARGETS = List.of(Gl.GL_TEXTURE_1D, Gl.GL_TEXTURE_2D, Gl.GL_TEXTURE_3D);

    /**
     * One scalar type.
     *
     * @param formats the internal formats with 1, 2 and 4 channels of it, if there are any
     * @param scaledFormats likewise, where sampling scales integers to floats
     */
    public record Row(
            Scalar scalar, int glType, String openClName, List<Integer> formats, List<Integer> scaledFormats) {}

    private GlTypes() {}

    /** Such as {@code GL_FLOAT}; {@link #NONE} for {@code bool} and {@code bf16}. */
    public static int glType(Scalar scalar) {
        Row row = row(scalar);
        return row == null ? NONE : row.glType;
    }

    public static @Nullable Scalar scalar(int glType) {
        for (Row row : SCALARS) {
            if (row.glType == glType) {
                return row.scalar;
            }
        }
        return null;
    }

    /** Such as {@code GL_RGBA8}, or {@link #NONE}, as for any with three channels. */
    public static int internalFormat(TexelFormat format) {
        Row row = row(format.channel());
        List<Integer> formats = row == null ? List.of() : format.scaled() ? row.scaledFormats : row.formats;
        int position = CHANNELS.indexOf(format.channels());
        return formats.isEmpty() || position < 0 ? NONE : formats.get(position);
    }

    /** The reverse of {@link #internalFormat}. */
    public static @Nullable TexelFormat texelFormat(int internalFormat) {
        for (Row row : SCALARS) {
            int plain = row.formats.indexOf(internalFormat);
            int scaled = row.scaledFormats.indexOf(internalFormat);
            if (plain >= 0 || scaled >= 0) {
                return new TexelFormat(row.scalar, CHANNELS.get(Math.max(plain, scaled)), scaled >= 0);
            }
        }
        return null;
    }

    /** What a transfer of such texels calls their layout, such as {@code GL_RG_INTEGER}. */
    public static int pixelFormat(TexelFormat format) {
        return (format.readsIntegers() ? INTEGER_LAYOUTS : LAYOUTS).get(format.channels() - 1);
    }

    /** Such as {@code GL_TEXTURE_2D}. */
    public static int textureTarget(int axes) {
        return TARGETS.get(axes - 1);
    }

    private static @Nullable Row row(Scalar scalar) {
        for (Row row : SCALARS) {
            if (row.scalar == scalar) {
                return row;
            }
        }
        return null;
    }
}
