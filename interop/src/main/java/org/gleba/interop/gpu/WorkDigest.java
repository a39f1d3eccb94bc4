package org.gleba.interop.gpu;

import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import org.gleba.interop.cache.Digest;

/** Sums up which code a stretch of work ran, on which devices and on what shapes of buffer. */
public final class WorkDigest implements Observer {
    private final Set<Object> seenCode = new HashSet<>();
    private final Set<String> facts = new TreeSet<>();

    @Override
    public void described(Operation operation) {
        if (operation.command instanceof KernelCall call) {
            if (seenCode.add(call.kernel)) {
                facts.add(new Digest()
                        .add(call.kernel.program().kernel().toString())
                        .finish());
            }
        } else if (operation.command instanceof ForeignCall call) {
            facts.add(call.kernel.module().digest());
        } else if (operation.kind != Operation.Kind.LIBRARY) {
            // Whether a read or write needs a copy depends on what the runtime has at hand.
            return;
        }
        StringBuilder launch = new StringBuilder(
                operation.name + " on " + operation.context.device().info().name());
        for (int i = 0; i < operation.count(); i++) {
            Buffer buffer = operation.access(i).buffer;
            if (buffer != null) {
                launch.append(' ').append(buffer.dtype()).append(Shapes.describe(buffer.shape));
            }
        }
        facts.add(launch.toString());
    }

    public String finish() {
        Digest digest = new Digest();
        facts.forEach(digest::add);
        return digest.finish();
    }
}
