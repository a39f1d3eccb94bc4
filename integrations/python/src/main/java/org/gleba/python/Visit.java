package org.gleba.python;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one of Python's threads has in the JVM. */
final class Visit {
    /** The proxies in the last message to Python, kept from the collector while it is read. */
    List<PythonObject> named = List.of();
    /** JPype's form of an exception, such as a KeyboardInterrupt, that is ending the call. */
    @Nullable
    RuntimeException stop;
    /** Whether Python's signal handlers are running in the middle of Gleba's work. */
    boolean handlingSignals;
}
