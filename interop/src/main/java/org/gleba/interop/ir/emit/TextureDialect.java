package org.gleba.interop.ir.emit;

import java.util.List;
import org.gleba.interop.ir.TextureType;

/** How a {@link Dialect} spells the use of a hardware sampler. {@code name} is that of the kernel's parameter. */
public interface TextureDialect {
    String parameter(String name, TextureType type);

    /** The lines that the kernel starts with on the texture's behalf. */
    List<String> opening(String name, TextureType type);

    /**
     * A statement that sets {@code result}, a vector of four {@link TexelFormat#register()}s. The coordinates are
     * floats, {@code x} first.
     */
    String sample(String result, String name, TextureType type, List<String> coordinates);
}
