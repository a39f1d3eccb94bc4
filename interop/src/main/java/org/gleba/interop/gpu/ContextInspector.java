package org.gleba.interop.gpu;

import java.util.Map;
import java.util.function.Function;
import org.gleba.interop.backend.ContextFacts;
import org.gleba.interop.backend.Limit;
import org.gleba.interop.backend.Preferences;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** Reads and changes a context's limits and configuration. */
public final class ContextInspector {
    private final DeviceContext context;

    public ContextInspector(DeviceContext context) {
        this.context = context;
    }

    /** What the pool has reserved is not free. */
    public long freeMemory() {
        return ask(ContextFacts::freeMemory);
    }

    public Map<String, Object> attributes() {
        return ask(ContextFacts::attributes);
    }

    public Map<Limit, Long> limits() {
        return ask(ContextFacts::limits);
    }

    public void setLimit(Limit limit, long value) {
        Device device = context.device();
        // A driver may accept a size that it can never allocate, and fail at a later launch.
        if (value < 0 || value > device.info().memory()) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "the limit " + limit + " cannot be " + value,
                    value < 0 ? null : device.id() + " has " + device.info().memory() + " bytes in all");
        }
        if (!ask(facts -> facts.setLimit(limit, value))) {
            throw new GlebaError(ErrorKind.DEVICE, "the limit " + limit + " cannot be set on " + device.id());
        }
    }

    public void prefer(Preferences preferences) {
        context.enter();
        try {
            context.driver.facts().prefer(preferences);
        } finally {
            context.exit();
        }
    }

    private <T> T ask(Function<ContextFacts, T> question) {
        context.enter();
        try {
            return question.apply(context.driver.facts());
        } finally {
            context.exit();
        }
    }
}
