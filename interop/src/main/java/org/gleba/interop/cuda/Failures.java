package org.gleba.interop.cuda;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.foreign.BuildFailure;
import org.gleba.interop.foreign.Diagnostic;

/** Makes a failure from a log, which may hold no message that could be read as an error. */
final class Failures {
    private Failures() {}

    static BuildFailure of(List<Diagnostic> diagnostics, String otherwise) {
        List<Diagnostic> all = new ArrayList<>(diagnostics);
        if (all.stream().noneMatch(diagnostic -> diagnostic.severity() == Diagnostic.Severity.ERROR)) {
            all.add(new Diagnostic(Diagnostic.Severity.ERROR, null, 0, 0, otherwise.strip()));
        }
        return new BuildFailure(all);
    }
}
