package org.gleba.interop.cuda.code;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gleba.interop.foreign.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Reads the lines that ptxas writes, within NVRTC or within the driver. */
public final class AssemblerLog {
    private static final Pattern LINE = Pattern.compile(
            "(?:ptxas|nvrtc:)?(?:[^:]*, line (\\d{1,9});)? *(error|fatal|warning|info|\\.) *(?::|  ) *(.*)");
    private static final Pattern SYMBOL_OR_SIZE = Pattern.compile("\\b_Z\\w+|\\b0x(\\p{XDigit}{1,15})(?= bytes| max)");

    private AssemblerLog() {}

    /** {@code located} is whether the user wrote the PTX, so that its line numbers mean something. */
    public static List<Diagnostic> parse(String log, boolean located) {
        List<Diagnostic> diagnostics = new ArrayList<>();
        for (String line : log.lines().toList()) {
            Diagnostic diagnostic = parseLine(line, located);
            if (diagnostic != null) {
                diagnostics.add(diagnostic);
            }
        }
        return diagnostics;
    }

    static @Nullable Diagnostic parseLine(String line, boolean located) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches() || line.contains("assembly aborted due to errors") || line.contains("__gleba_home")) {
            return null;
        }
        Diagnostic.Severity severity = switch (parts.group(2)) {
            case "error", "fatal" -> Diagnostic.Severity.ERROR;
            case "warning" -> Diagnostic.Severity.WARNING;
            default -> Diagnostic.Severity.NOTE;
        };
        int number = located && parts.group(1) != null ? Integer.parseInt(parts.group(1)) : 0;
        String message = SYMBOL_OR_SIZE
                .matcher(sentence(parts.group(3)))
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) == null
                                ? CppName.of(found.group()).name()
                                : String.valueOf(Long.parseLong(found.group(1), 16))));
        return new Diagnostic(severity, null, number, 0, message);
    }

    /** Starts with a small letter, unless with an abbreviation. */
    static String sentence(String text) {
        boolean capitalised = text.length() > 1 && !Character.isUpperCase(text.charAt(1));
        return capitalised ? Character.toLowerCase(text.charAt(0)) + text.substring(1) : text;
    }
}
