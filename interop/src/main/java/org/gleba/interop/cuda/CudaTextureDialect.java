package org.gleba.interop.cuda;

import java.util.List;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.interop.ir.TextureType;
import org.gleba.interop.ir.emit.Dialect;
import org.gleba.interop.ir.emit.TextureDialect;

/** A texture object holds its own sampling. */
final class CudaTextureDialect implements TextureDialect {
    private final Dialect dialect;

    CudaTextureDialect(Dialect dialect) {
        this.dialect = dialect;
    }

    @Override
    public String parameter(String name, TextureType type) {
        return "cudaTextureObject_t " + name;
    }

    @Override
    public List<String> opening(String name, TextureType type) {
        return List.of();
    }

    @Override
    public String sample(String name, TextureType type, List<String> coordinates) {
        String result = dialect.vectorType(type.format().register(), TexelFormat.MAX_CHANNELS);
        return "tex" + type.axes() + "D<" + result + ">(" + name + ", " + String.join(", ", coordinates) + ")";
    }
}
