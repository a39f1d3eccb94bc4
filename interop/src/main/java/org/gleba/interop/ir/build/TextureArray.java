package org.gleba.interop.ir.build;

import java.util.List;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TextureType;
import org.jspecify.annotations.Nullable;

/**
 * One of a launch's textures, which takes two of its buffer numbers: the first for its texels in C order, which the
 * kernel indexes, and the next for its image, which the hardware samples.
 */
public final class TextureArray implements DeviceArray {
    public static final int BUFFERS = 2;

    private final Builder builder;
    private final TextureType type;
    private final BufferArray texels;
    private final int imageNumber;
    private Parameter.@Nullable Image image;

    public TextureArray(Builder builder, String name, TextureType type, int number) {
        this.builder = builder;
        this.type = type;
        texels = new BufferArray(builder, name, type.texels(), number);
        imageNumber = number + 1;
    }

    public TextureType type() {
        return type;
    }

    @Override
    public String name() {
        return texels.name();
    }

    @Override
    public DType element() {
        return texels.element();
    }

    @Override
    public int rank() {
        return texels.rank();
    }

    @Override
    public Memory memory() {
        return texels.memory();
    }

    @Override
    public Expr extent(int axis) {
        return texels.extent(axis);
    }

    @Override
    public Expr offset(List<Expr> indices) {
        return texels.offset(indices);
    }

    /** It becomes a parameter when it is first asked for. */
    Parameter.Image image() {
        if (image == null) {
            image = new Parameter.Image(builder.variable(name(), Scalar.U64), imageNumber, type);
            builder.parameter(image);
        }
        return image;
    }
}
