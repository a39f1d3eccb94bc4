package org.gleba.repl.jupyter;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The process that started the kernel, and that the kernel must not outlive. */
final class FrontEnd {
    private final boolean named;
    private final Optional<ProcessHandle> process;
    private final boolean wasParent;

    /** @param pid as JPY_PARENT_PID gives it; Jupyter leaves that out for a kernel that is to go on alone */
    FrontEnd(@Nullable String pid) {
        long number = pid != null && pid.matches("\\d{1,10}") ? Long.parseLong(pid) : 0;
        named = number > 0;
        process = named ? ProcessHandle.of(number) : Optional.empty();
        wasParent = isParent();
    }

    /** A process that has ended counts as alive until it is waited for, but its children get a new parent at once. */
    boolean hasGone() {
        return named && (process.filter(ProcessHandle::isAlive).isEmpty() || (wasParent && !isParent()));
    }

    private boolean isParent() {
        return ProcessHandle.current().parent().equals(process);
    }
}
