package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A recorded {@link Operation}. */
record Step(Operation.Kind kind, String name, List<Access> accesses, long faults, Command command) {
    static Step of(Operation operation) {
        List<Access> accesses = new ArrayList<>(operation.count());
        for (int i = 0; i < operation.count(); i++) {
            accesses.add(operation.access(i).copy());
        }
        return new Step(operation.kind, operation.name, accesses, operation.faults, operation.command);
    }

    private Operation describeIn(DeviceContext context) {
        Operation operation = context.operation(kind, name);
        operation.faults = faults;
        for (Access access : accesses) {
            operation.repeats(access);
        }
        return operation;
    }

    /** Does the work as if the script had just asked for it, but never lets go of the context's lock. */
    @Nullable
    Queue submit(Stream stream) {
        DeviceContext context = stream.context();
        if (command.needsHost()) {
            context.printReader.prepare();
        }
        context.faults.rearm(faults);
        Operation operation = describeIn(context);
        if (command instanceof ForeignCall call) {
            // The script may have come by more addresses since the recording.
            call.kernel.addVariablesTo(operation);
            context.exposed.addAllTo(operation);
        }
        Queue queue = operation.submitUnthrottled(stream, command);
        if (queue != null && context.settings.check() && command instanceof KernelCall) {
            checkGuards(context, queue);
        }
        return queue;
    }

    /** For a plain launch the language does this, and a module's kernel does it by itself. */
    private void checkGuards(DeviceContext context, Queue queue) {
        context.timeline.finish(queue);
        Overruns overruns = new Overruns();
        for (Access access : accesses) {
            if (access.buffer != null && access.written) {
                overruns.inspect(access.buffer, "an argument of kernel " + name + " in a graph");
            }
        }
        overruns.raiseAny();
    }
}
