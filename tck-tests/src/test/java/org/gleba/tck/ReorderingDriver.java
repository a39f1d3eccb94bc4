package org.gleba.tck;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.backend.DriverGraph;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.backend.DriverMemory;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.cpu.CpuBackend;
import org.gleba.interop.ir.Kernel;
import org.gleba.tck.Disguise.Call;
import org.graalvm.polyglot.Context;

/**
 * The {@code cpu} back end made asynchronous by a {@link Schedule}. An order that the runtime fails to ask for is broken
 * every time here, where a real device would break it only now and then.
 */
final class ReorderingDriver {
    private static final int POISON = 0xDB;

    private final Schedule schedule = new Schedule();
    private final Map<Long, Long> sizes = new HashMap<>();
    private final List<Long> freed = new ArrayList<>();
    private boolean hasGraphs = true;

    /** Whether graphs that are recorded from now on are the driver's, as on CUDA, or lists of commands. */
    void offerGraphs(boolean offered) {
        hasGraphs = offered;
    }

    Schedule schedule() {
        return schedule;
    }

    Context open() throws ReflectiveOperationException {
        return Disguise.contextOn(Disguise.of(Backend.class, new CpuBackend(), this::backend), false);
    }

    private Object backend(Call call) {
        return switch (call.name()) {
            case "devices" ->
                List.of(Disguise.of(DriverDevice.class, ((List<?>) call.proceed()).getFirst(), this::backend));
            case "open" -> Disguise.of(DriverContext.class, call.proceed(), this::context);
            default -> call.proceed();
        };
    }

    private Object context(Call call) {
        return switch (call.name()) {
            case "isHostMemory" -> false;
            case "memory" -> Disguise.of(DriverMemory.class, call.proceed(), this::memory);
            case "graphs" -> hasGraphs ? (DriverGraph.Builder) this::graph : null;
            case "load" -> load(call);
            case "allocate" -> allocate(call);
            case "free" -> done(() -> poison((DriverContext) call.real(), call.handle(0)));
            case "close" -> done(() -> close((DriverContext) call.real()));
            case "upload", "download", "copy", "fill" -> defer(call.name(), call);
            case "createStream" -> schedule.createStream();
            case "destroyStream" -> done(() -> schedule.destroyStream(call.handle(0)));
            case "record" -> schedule.record(call.handle(0));
            case "streamWait" -> done(() -> schedule.streamWait(call.handle(0), call.handle(1)));
            case "hasHappened" -> schedule.hasHappened(call.handle(0));
            case "awaitEvent" -> done(() -> schedule.awaitEvent(call.handle(0)));
            case "destroyEvent" -> done(() -> schedule.destroyEvent(call.handle(0)));
            default -> call.proceed();
        };
    }

    private Object memory(Call call) {
        return switch (call.name()) {
            case "suitsCopy" -> true;
            case "copy", "fill" -> defer(call.name(), call);
            default -> call.proceed();
        };
    }

    private DriverKernel load(Call loading) {
        String name = ((Kernel) loading.given().getFirst()).name();
        return Disguise.of(
                DriverKernel.class,
                loading.proceed(),
                call -> call.name().equals("launch")
                        ? defer(name, call.with(2, ((long[]) call.given().get(2)).clone()))
                        : call.proceed());
    }

    private DriverGraph graph(List<DriverGraph.Node> nodes) {
        return new DriverGraph() {
            @Override
            public void launch(long stream) {
                schedule.launch(stream, nodes);
            }

            @Override
            public void close() {}
        };
    }

    private Object defer(String name, Call call) {
        return done(() -> schedule.queue(call.handle(0), name, call::proceed));
    }

    private Object allocate(Call call) {
        Long memory = (Long) call.proceed();
        sizes.put(memory, call.handle(0));
        return memory;
    }

    /** Work that still uses the memory then gives wrong bytes, and does not corrupt the JVM. */
    private void poison(DriverContext real, long memory) {
        real.fill(0, memory, 0, sizes.remove(memory), POISON, 1);
        freed.add(memory);
    }

    private void close(DriverContext real) {
        schedule.holdBack();
        freed.forEach(memory -> real.free(memory, MemoryKind.DEVICE));
        freed.clear();
        real.close();
    }

    /** The answer of a method that has none. */
    private static Object done(Runnable action) {
        action.run();
        return null;
    }
}
