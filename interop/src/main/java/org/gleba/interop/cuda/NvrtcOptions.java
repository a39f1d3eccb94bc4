package org.gleba.interop.cuda;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ModuleSource;
import org.jspecify.annotations.Nullable;

/** A module's defines and options, sorted into what NVRTC is told and how. */
final class NvrtcOptions {
    /** The first standard in which types can be described. */
    static final String DESCRIBING_STANDARD = "c++17";

    private static final List<String> OLDER_STANDARDS = List.of("c++03", "c++11", "c++14");

    private final List<String> passed = new ArrayList<>();
    private final StringBuilder macros = new StringBuilder("\n");
    private String standard = DESCRIBING_STANDARD;
    private @Nullable String architecture;

    NvrtcOptions(ModuleSource source) {
        for (Map.Entry<String, String> define : source.defines().entrySet()) {
            define(define.getKey(), define.getValue());
        }
        Iterator<String> options = source.options().iterator();
        while (options.hasNext()) {
            read(options.next().strip(), options);
        }
    }

    /** As source: given as options, they would also change NVRTC's own headers, where even T is a name. */
    String macros() {
        return macros.toString();
    }

    String standard() {
        return standard;
    }

    boolean allowsDescribing() {
        return !OLDER_STANDARDS.contains(standard);
    }

    /** Whether the code may be for another GPU than the one that it is to run on. */
    boolean choosesArchitecture() {
        return architecture != null;
    }

    /** All but the standard and the macros. */
    List<String> forDevice(int capability) {
        List<String> all = new ArrayList<>(passed);
        all.add(
                architecture == null
                        ? CudaCompiler.architectureOption(capability)
                        : "--gpu-architecture=" + architecture);
        return all;
    }

    private void read(String option, Iterator<String> following) {
        if (option.contains("\n") || option.contains("\r") || option.contains("\0")) {
            throw new GlebaError(ErrorKind.VALUE, "a compiler's option must be one line of text");
        }
        String name = nameOf(option);
        String attached = option.substring(name.length()).strip();
        switch (name) {
            case "-D", "--define-macro" -> {
                String[] parts = value(name, attached, following).split("=", 2);
                define(parts[0], parts.length == 1 ? "1" : parts[1]);
            }
            case "-U", "--undefine-macro" ->
                macros.append("#undef ")
                        .append(value(name, attached, following))
                        .append("\n\n");
            case "-std", "--std" -> standard = value(name, attached, following);
            case "-arch", "--gpu-architecture" -> {
                String value = value(name, attached, following);
                architecture = value.equals("native") ? null : value;
            }
            // A module is a whole program: it has nothing to be linked with, and needs nothing of what this allows.
            case "-rdc", "--relocatable-device-code" -> value(name, attached, following);
            case "-dc", "--device-c" -> {}
            case "-dlto",
                    "--dlink-time-opt",
                    "-optix-ir",
                    "--optix-ir",
                    "-fdevice-syntax-only",
                    "--fdevice-syntax-only" -> throw refused(name, "it gives no code that can be launched");
            case "-time",
                    "--time",
                    "-fdevice-time-trace",
                    "--fdevice-time-trace",
                    "-pch",
                    "--pch",
                    "-create-pch",
                    "--create-pch" -> throw refused(name, "it writes files");
            default -> passed.add(option);
        }
    }

    private static String nameOf(String option) {
        if (option.startsWith("-D") || option.startsWith("-U")) {
            return option.substring(0, 2);
        }
        int end = 0;
        while (end < option.length() && option.charAt(end) != '=' && option.charAt(end) != ' ') {
            end++;
        }
        return option.substring(0, end);
    }

    private static String value(String name, String attached, Iterator<String> following) {
        String value = attached.startsWith("=") ? attached.substring(1) : attached;
        if (attached.isEmpty() && following.hasNext()) {
            value = following.next();
        }
        if (value.isBlank() || value.lines().count() > 1) {
            throw new GlebaError(ErrorKind.VALUE, "the option " + name + " needs a value of one line");
        }
        return value;
    }

    /** The empty line is for a value that ends in a backslash. */
    private void define(String name, String value) {
        macros.append("#define ").append(name).append(' ').append(value).append("\n\n");
    }

    private static GlebaError refused(String name, String reason) {
        return new GlebaError(
                ErrorKind.VALUE, "a module cannot be built with the option " + name + ", since " + reason);
    }
}
