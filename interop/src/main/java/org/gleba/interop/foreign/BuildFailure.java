package org.gleba.interop.foreign;

import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** A compiler rejected a module. At least one of its diagnostics is an error. */
public final class BuildFailure extends GlebaError {
    private final List<Diagnostic> diagnostics;

    public BuildFailure(List<Diagnostic> diagnostics) {
        super(ErrorKind.COMPILE, firstError(diagnostics).message());
        this.diagnostics = List.copyOf(diagnostics);
    }

    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    public Diagnostic firstError() {
        return firstError(diagnostics);
    }

    private static Diagnostic firstError(List<Diagnostic> diagnostics) {
        for (Diagnostic diagnostic : diagnostics) {
            if (diagnostic.severity() == Diagnostic.Severity.ERROR) {
                return diagnostic;
            }
        }
        throw new IllegalArgumentException("a failure needs an error");
    }
}
