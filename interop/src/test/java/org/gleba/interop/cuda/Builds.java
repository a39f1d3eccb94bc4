package org.gleba.interop.cuda;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.gleba.interop.csource.Includes;
import org.gleba.interop.cuda.code.KernelEntry;
import org.gleba.interop.cuda.code.KernelIndex;
import org.gleba.interop.cuda.code.ModuleImage;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.foreign.ForeignParameter;
import org.gleba.interop.foreign.ForeignType;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.loader.Host;
import org.gleba.interop.loader.Needs;
import org.gleba.interop.loader.ToolkitHeaders;
import org.jspecify.annotations.Nullable;

/** CUDA C++ built for sm_90, which needs NVRTC and no driver. */
public final class Builds {
    static final ToolkitHeaders TOOLKIT = ToolkitHeaders.find(Host.current());

    private Builds() {}

    static ModuleSource source(String text, String... options) {
        ModuleSource plain = ModuleSource.of(ModuleFormat.CUDA, text);
        return new ModuleSource(
                plain.format(), plain.content(), null, null, plain.defines(), List.of(), List.of(options), plain.jit());
    }

    static ModuleSource file(Path file) throws IOException {
        ModuleSource plain = source(Files.readString(file));
        return new ModuleSource(
                plain.format(),
                plain.content(),
                file,
                file.getParent(),
                plain.defines(),
                List.of(),
                List.of(),
                plain.jit());
    }

    static SourceBuild of(ModuleSource source) {
        Needs.nvrtc();
        return new SourceBuild(source, Includes.of(source), TOOLKIT, 90);
    }

    public static ModuleImage module(String text, String... options) {
        return of(source(text, options)).module();
    }

    static KernelEntry kernel(ModuleImage image, String name) {
        return Objects.requireNonNull(new KernelIndex(image.kernels(), image.templates()).find(name), name);
    }

    /** As in {@code x: f32*, s: Pair{8: i32@0 f32@4}}. */
    public static String signature(KernelEntry kernel) {
        StringJoiner text = new StringJoiner(", ");
        for (ForeignParameter parameter : kernel.parameters(kernel.code().sizes())) {
            text.add(parameter
                    + switch (parameter.type()) {
                        case ForeignType.Value(CLayout layout) -> fields(layout);
                        case ForeignType.Pointer pointer -> fields(pointer.element());
                        default -> "";
                    });
        }
        return text.toString();
    }

    private static String fields(@Nullable CLayout layout) {
        if (layout == null || layout.form() != CLayout.Form.STRUCT) {
            return "";
        }
        StringBuilder text = new StringBuilder("{" + layout.size() + ":");
        layout.leaves().forEach(leaf -> text.append(" " + leaf.type() + "@" + leaf.offset()));
        return text + "}";
    }
}
