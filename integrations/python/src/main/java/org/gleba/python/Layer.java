package org.gleba.python;

import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** What the bridge itself needs of Gleba's layer for hosts. */
final class Layer {
    final Value builtins;
    final Value host;

    private final Value counted;
    private final Value drop;
    private final Value otherMembers;
    private final Value bufferType;

    Layer(Value builtins) {
        this.builtins = builtins;
        host = builtins.getMember("$host");
        counted = host.getMember("counted");
        drop = host.getMember("drop");
        otherMembers = host.getMember("other_members");
        bufferType = host.invokeMember("type", "buffer");
    }

    /** Calls the first value with the others. A buffer that it gives is held until it is dropped. */
    Value call(@Nullable Object[] values) {
        return counted.execute(values);
    }

    void drop(Object[] values) {
        drop.executeVoid(values);
    }

    boolean isBuffer(Value value) {
        return bufferType.isMetaInstance(value);
    }

    Value otherMembers(Value map) {
        return otherMembers.execute(map);
    }

    Value range(Object start, Object stop, Object step) {
        return builtins.invokeMember("range", start, stop, step);
    }

    /** Throws what no script can catch. */
    void stop() {
        host.invokeMember("stop");
    }
}
