package org.gleba.repl.session;

import java.time.Duration;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * How an evaluation ended.
 *
 * @param value null after a failure, and for nil, None and undefined; work on it inside {@link Session#call}
 */
public record Outcome(@Nullable Value value, @Nullable Failure failure, Duration time) {}
