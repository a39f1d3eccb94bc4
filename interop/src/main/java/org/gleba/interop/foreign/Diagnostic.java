package org.gleba.interop.foreign;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One message of a module's compiler.
 *
 * @param header the included file that it is about; null for the module's own source
 * @param line counted from 1, as is the column; either is 0 where it is not known
 * @param message its first line is the sentence, and any others are the compiler's further words
 */
public record Diagnostic(Severity severity, @Nullable Path header, int line, int column, String message) {
    public enum Severity {
        ERROR,
        WARNING,
        NOTE
    }
}
