package org.gleba.interop.foreign;

import java.util.List;
import java.util.StringJoiner;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.interop.ir.TextureType;
import org.jspecify.annotations.Nullable;

/** A type of GLSL, with the layout that it has where it is used. {@code toString} is how a signature shows it. */
public sealed interface ShaderType {
    /** In bytes, with padding. An array of no fixed length counts as empty. */
    long size();

    /** How many numbers a value consists of. */
    long count();

    /**
     * A scalar, a vector (which is one column) or a matrix.
     *
     * @param rowStride the bytes from one row to the next, as {@code columnStride} is for columns
     */
    record Numeric(Scalar scalar, int rows, int columns, int rowStride, int columnStride, long size)
            implements ShaderType {
        /** The type of its numbers in memory, where a bool takes a word. */
        public Scalar stored() {
            return scalar == Scalar.BOOL ? Scalar.U32 : scalar;
        }

        public long offset(int row, int column) {
            return (long) row * rowStride + (long) column * columnStride;
        }

        /** A row of a matrix as a vector, or a lane of a vector. */
        public Numeric row() {
            return new Numeric(scalar, columns, 1, columnStride, 0, (long) columns * stored().size());
        }

        @Override
        public long count() {
            return (long) rows * columns;
        }

        @Override
        public String toString() {
            if (columns == 1) {
                return rows == 1 ? scalar.toString() : scalar + "x" + rows;
            }
            return (scalar == Scalar.F64 ? "dmat" : "mat") + columns + (rows == columns ? "" : "x" + rows);
        }
    }

    /** The length is 0 for the last member of a storage buffer, where the buffer's size gives it. */
    record Array(ShaderType element, int length, long stride) implements ShaderType {
        @Override
        public long size() {
            return length * stride;
        }

        @Override
        public long count() {
            return length * element.count();
        }

        @Override
        public String toString() {
            StringJoiner lengths = new StringJoiner(", ", "[", "]");
            ShaderType inner = this;
            while (inner instanceof Array array) {
                lengths.add(array.length == 0 ? "" : Integer.toString(array.length));
                inner = array.element;
            }
            return inner + lengths.toString();
        }
    }

    /** A struct, or the members of a block. */
    record Struct(String name, List<Field> fields, long size, long count) implements ShaderType {
        public @Nullable Field field(String fieldName) {
            for (Field field : fields) {
                if (field.name().equals(fieldName)) {
                    return field;
                }
            }
            return null;
        }

        public List<String> fieldNames() {
            return fields.stream().map(Field::name).toList();
        }

        /** Its members between braces. */
        public String body() {
            StringJoiner text = new StringJoiner(", ", "{", "}");
            for (Field field : fields) {
                text.add(field.name() + ": " + field.type());
            }
            return text.toString();
        }

        @Override
        public String toString() {
            return name;
        }
    }

    record Field(String name, ShaderType type, long offset) {}

    /**
     * A sampler or an image.
     *
     * @param axes 0 for a kind that no texture can be, such as a cube
     * @param register the type in which it gives a channel
     * @param format an image's declared format; null if it has none
     */
    record Opaque(
            String spelling,
            boolean image,
            int axes,
            Scalar register,
            @Nullable TexelFormat format) implements ShaderType {
        @Override
        public long size() {
            return 0;
        }

        @Override
        public long count() {
            return 0;
        }

        /** Why it cannot be given such a texture, as a hint; null if it can. */
        public @Nullable String objection(TextureType texture) {
            TexelFormat given = texture.format();
            if (axes == 0) {
                return "a texture can be only a plain sampler or image of 1 to 3 axes";
            } else if (axes != texture.axes()) {
                return "texture(b) has the axes of b; channels: true takes the last as its channels";
            } else if (format != null) {
                // Three channels are kept as four.
                int channels = given.channels() == 3 ? TexelFormat.MAX_CHANNELS : given.channels();
                boolean same = format.channel() == given.channel() && format.channels() == channels;
                return same ? null : "the format in its layout(...) needs texels of " + format.dtype();
            } else if (register != given.register()) {
                String prefix = given.readsIntegers() ? given.channel().isSigned() ? "i" : "u" : "";
                return "this texture gives " + given.register() + ", so declare it as " + prefix
                        + (image ? "image" : "sampler") + axes + "D";
            }
            return null;
        }

        @Override
        public String toString() {
            return format == null ? spelling : spelling + " of " + format.dtype();
        }
    }
}
