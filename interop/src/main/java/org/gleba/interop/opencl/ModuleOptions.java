package org.gleba.interop.opencl;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ModuleSource;
import org.jspecify.annotations.Nullable;

/**
 * A module's defines and options, parted into lines of source and flags. Drivers split their option string at spaces,
 * each with its own idea of quotes, so no text of the user's that may hold either goes into it.
 *
 * @param defines directives
 * @param folders the {@code -I} options, one folder each
 */
record ModuleOptions(String defines, String flags, List<String> folders) {
    static final String ARGUMENT_INFO = "-cl-kernel-arg-info";

    static ModuleOptions of(ModuleSource source) {
        StringBuilder defines = new StringBuilder();
        for (Map.Entry<String, String> define : source.defines().entrySet()) {
            define(define.getKey(), define.getValue(), defines);
        }
        Set<String> flags = new LinkedHashSet<>(List.of(ARGUMENT_INFO));
        List<String> folders = new ArrayList<>();
        Iterator<String> options = split(source.options()).iterator();
        while (options.hasNext()) {
            String option = options.next();
            if (option.startsWith("-D")) {
                String text = value(option, options);
                int equals = text.indexOf('=');
                String name = equals < 0 ? text : text.substring(0, equals);
                define(name, equals < 0 ? "1" : text.substring(equals + 1), defines);
            } else if (option.startsWith("-I")) {
                folders.add("-I" + value(option, options).replace("\"", ""));
            } else if (option.equals("-w")) {
                defines.append(Programs.NO_WARNINGS);
            } else if (isFlag(option)) {
                flags.add(option);
            } else {
                throw refused("'" + option + "' is not an option of the OpenCL compiler", null);
            }
        }
        return new ModuleOptions(defines.toString(), String.join(" ", flags), folders);
    }

    static GlebaError refused(String sentence, @Nullable String driversWords) {
        String usual = "options look like -cl-fast-relaxed-math, -cl-std=CL2.0, -Werror or -DNAME=value";
        return new GlebaError(ErrorKind.VALUE, sentence, driversWords == null ? usual : driversWords);
    }

    /** The empty line ends a value whose last character is a backslash. */
    private static void define(String name, String value, StringBuilder defines) {
        defines.append("#define ").append(name).append(' ').append(value).append("\n\n");
    }

    /** One string may hold several options, as it does for {@code clBuildProgram}. */
    static List<String> split(List<String> options) {
        List<String> parts = new ArrayList<>();
        for (String option : options) {
            for (String part : option.split("\\s+(?=-[A-Za-z])", -1)) {
                if (!part.isBlank()) {
                    parts.add(part.strip());
                }
            }
        }
        return parts;
    }

    private static String value(String option, Iterator<String> rest) {
        String value = option.length() > 2 ? option.substring(2).strip() : rest.hasNext() ? rest.next() : "";
        if (value.isEmpty() || value.indexOf('\n') >= 0 || value.indexOf('\r') >= 0) {
            throw refused("the option " + option.substring(0, 2) + " needs a value on one line", null);
        }
        return value;
    }

    private static boolean isFlag(String option) {
        for (int i = 0; i < option.length(); i++) {
            char c = option.charAt(i);
            if (c <= ' ' || c > '~' || c == '"' || c == '\'' || c == '\\') {
                return false;
            }
        }
        return option.startsWith("-");
    }
}
