package org.gleba.interop.foreign;

import org.jspecify.annotations.Nullable;

/** What a parameter of a module's kernel takes. {@code toString} is how a signature shows it. */
public sealed interface ForeignType
        permits ForeignType.Value,
                ForeignType.Pointer,
                ForeignType.Local,
                ForeignType.Image,
                ForeignType.Sampler,
                ForeignType.Bytes,
                ForeignType.Unsupported,
                ShaderParameter {
    /** How many of a launch's words carry the argument. */
    default int words() {
        return 1;
    }

    /** The words hold its bytes in little-endian order. */
    record Value(CLayout layout) implements ForeignType {
        @Override
        public int words() {
            return Math.ceilDiv(layout.size(), Long.BYTES);
        }

        @Override
        public String toString() {
            return layout.name();
        }
    }

    /**
     * The words are a memory handle, an offset and a length in bytes; all three are 0 for a null pointer.
     *
     * @param element null for {@code void}
     * @param constant whether it is in OpenCL's constant space, whose buffers have a limit of their own
     */
    record Pointer(@Nullable CLayout element, boolean readOnly, boolean constant) implements ForeignType {
        @Override
        public int words() {
            return 3;
        }

        @Override
        public String toString() {
            return (readOnly ? "const " : "") + (element == null ? "void" : element) + "*";
        }
    }

    /** OpenCL's local memory, with a null element for {@code void}. The word is its size in bytes. */
    record Local(@Nullable CLayout element) implements ForeignType {
        @Override
        public String toString() {
            return "local " + (element == null ? "void" : element) + "*";
        }
    }

    /**
     * A CUDA texture or surface object, or an OpenCL image. The word is its handle.
     *
     * @param axes 0 where the type does not say
     */
    record Image(int axes, boolean read, boolean written) implements ForeignType {
        @Override
        public String toString() {
            return (written ? "surface" : "texture") + (axes == 0 ? "" : axes + "d");
        }
    }

    /** An OpenCL sampler. The word is its handle. */
    record Sampler() implements ForeignType {
        @Override
        public String toString() {
            return "sampler";
        }
    }

    /** Of a binary's parameter only the size is known. The words hold its bytes, which for a buffer are its address. */
    record Bytes(int size) implements ForeignType {
        @Override
        public int words() {
            return Math.ceilDiv(size, Long.BYTES);
        }

        @Override
        public String toString() {
            return size + " bytes";
        }
    }

    /** Something that no value of Gleba's can stand for, such as a pipe. Its kernel cannot be launched. */
    record Unsupported(String spelling) implements ForeignType {
        @Override
        public String toString() {
            return spelling;
        }
    }
}
