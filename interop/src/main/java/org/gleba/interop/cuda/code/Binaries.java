package org.gleba.interop.cuda.code;

import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.BuildFailure;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.jspecify.annotations.Nullable;

/** Checks code that comes without source, and reads from it what it tells. */
public final class Binaries {
    private static final long FATBIN_MAGIC = 0xba55ed50L;
    private static final int FATBIN_HEADER_BYTES = 16;
    private static final int MEMBER_HEADER_BYTES = 64;
    private static final int PTX_MEMBER = 1;
    private static final int CUBIN_MEMBER = 2;
    private static final long COMPRESSION_FLAGS = 0xf000;

    private Binaries() {}

    /** The kernels of a fatbin are those of the first member that is not compressed, so there may be none. */
    public static ModuleImage read(ModuleSource source) {
        if (source.format() == ModuleFormat.PTX) {
            return ptx(source.text());
        }
        byte[] bytes = source.content().toArray(ValueLayout.JAVA_BYTE);
        Region file = new Region(ByteBuffer.wrap(bytes), source.format().label());
        ModuleImage known = source.format() == ModuleFormat.CUBIN ? cubin(file) : fatbin(file);
        return new ModuleImage(bytes, "", known.kernels(), List.of(), known.variables(), List.of());
    }

    private static ModuleImage ptx(String text) {
        if (!PtxOutline.isPtx(text)) {
            String message = "the text is not PTX, which starts with a .version directive";
            throw new BuildFailure(List.of(new Diagnostic(Diagnostic.Severity.ERROR, null, 1, 0, message)));
        }
        PtxOutline outline = new PtxOutline(text);
        return image(text, outline.kernels(), outline.variables());
    }

    private static ModuleImage cubin(Region file) {
        Cubin cubin = new Cubin(file);
        return image("", cubin.kernels(), cubin.variables());
    }

    private static ModuleImage fatbin(Region file) {
        if (file.size() < Integer.BYTES || file.u32(0) != FATBIN_MAGIC) {
            throw new GlebaError(ErrorKind.VALUE, "the file is not a fatbin", "`nvcc -fatbin` makes one");
        }
        file.require(file.u16(6) >= FATBIN_HEADER_BYTES && file.i64(8) > 0);
        Region members = file.part(file.u16(6), file.i64(8));
        ModuleImage known = image("", List.of(), List.of());
        long at = 0;
        while (at < members.size()) {
            Region header = members.part(at, members.u32(at + 4));
            Region content = members.part(at + header.size(), header.i64(8));
            ModuleImage member = member(header, content);
            known = member != null && known.kernels().isEmpty() ? member : known;
            at += (long) header.size() + content.size();
        }
        return known;
    }

    /** Null if it cannot be read here. */
    private static @Nullable ModuleImage member(Region header, Region content) {
        header.require(header.size() >= MEMBER_HEADER_BYTES && header.u32(16) <= content.size());
        // The places of the compiler's options and of the source's name.
        header.require(header.u32(20) <= header.size() && header.u32(32) + header.u32(36) <= header.size());
        if ((header.i64(40) & COMPRESSION_FLAGS) != 0) {
            header.require(header.i64(56) > 0 && header.i64(56) <= Integer.MAX_VALUE);
            return null;
        }
        return switch (header.u16(0)) {
            case CUBIN_MEMBER -> cubin(content);
            case PTX_MEMBER -> ptx(content.text().replace('\0', ' '));
            default -> null;
        };
    }

    private static ModuleImage image(String ptx, List<KernelCode> codes, List<VariableEntry> variables) {
        List<KernelEntry> kernels = new ArrayList<>();
        for (KernelCode code : codes) {
            kernels.add(KernelEntry.of(code));
        }
        return new ModuleImage(new byte[0], ptx, kernels, List.of(), variables, List.of());
    }
}
