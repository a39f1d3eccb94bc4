package org.gleba.language.modules;

import java.util.Locale;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.language.values.Printer;
import org.jspecify.annotations.Nullable;

/** Tells a module's format from {@code lang:} or from its file's extension. */
final class Formats {
    private static final String LANGUAGES =
            "lang: is \"cuda\", \"opencl\", \"glsl\" or \"ptx\", and for a file also \"cubin\" or \"fatbin\"";

    private Formats() {}

    static ModuleFormat choose(@Nullable String lang, @Nullable String path) {
        if (lang != null) {
            for (ModuleFormat format : ModuleFormat.values()) {
                if (format.label().equalsIgnoreCase(lang) && (path != null || format.isText())) {
                    return format;
                }
            }
            throw new GlebaError(
                    ErrorKind.VALUE, "cannot make this module with lang: " + Printer.brief(lang), LANGUAGES);
        }
        if (path == null) {
            throw new GlebaError(ErrorKind.TYPE, "a module's source: needs lang:", LANGUAGES);
        }
        return switch (path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
            case "cu", "cuh" -> ModuleFormat.CUDA;
            case "cl", "ocl" -> ModuleFormat.OPENCL;
            case "comp", "glsl" -> ModuleFormat.GLSL;
            case "ptx" -> ModuleFormat.PTX;
            case "cubin" -> ModuleFormat.CUBIN;
            case "fatbin" -> ModuleFormat.FATBIN;
            default ->
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "cannot tell the language of " + Printer.brief(path) + " from its extension",
                        "the extensions are .cu, .cuh, .cl, .comp, .glsl, .ptx, .cubin and .fatbin; for another, "
                                + LANGUAGES);
        };
    }
}
