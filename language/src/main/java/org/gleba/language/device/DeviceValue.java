package org.gleba.language.device;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.gleba.interop.gpu.Device;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Target;
import org.gleba.language.values.Builtin;
import org.jspecify.annotations.Nullable;

/** A device. */
public final class DeviceValue extends Handle {
    static final List<String> MEMBERS =
            List.of("id", "kind", "name", "memory", "attributes", "context", "supports", "can_access", "new_context");

    private final Device device;

    public DeviceValue(Session session, Device device) {
        super(session);
        this.device = device;
    }

    @Override
    public Device target() {
        return device;
    }

    @Override
    public String typeName() {
        return "device";
    }

    @Override
    public String repr() {
        return "<device " + device.id() + " " + device.info().name() + ">";
    }

    @Override
    public List<String> memberNames() {
        return MEMBERS;
    }

    @Override
    public @Nullable Object member(String name) {
        return switch (name) {
            case "id" -> device.id();
            case "kind" -> device.kind();
            case "name" -> device.info().name();
            case "memory" -> device.info().memory();
            case "attributes" -> DeviceFacts.attributes(device);
            case "context" -> new ContextValue(session, device.primaryContext());
            default -> null;
        };
    }

    @Override
    public @Nullable Builtin method(String name) {
        return switch (name) {
            case "supports" ->
                new Builtin(
                        name,
                        "feature",
                        "Whether the device has a feature: a dtype's name, \"textures\", \"ipc\", \"paths\", \"warp\", \"atomics64\", a flag among its attributes, or an extension of OpenCL or OpenGL.",
                        arguments -> arguments.self(DeviceValue.class).supports(arguments.string(0)));
            case "can_access" -> MemoryMembers.canAccess();
            case "new_context" ->
                new Builtin(name, "", "A context of its own on this device.", arguments -> {
                    DeviceValue self = arguments.self(DeviceValue.class);
                    return new ContextValue(self.session, self.device.newContext());
                });
            default -> null;
        };
    }

    public boolean supports(String feature) {
        Target target = device.info().target();
        return switch (feature) {
            case "f64" -> target.f64();
            case "textures" -> true; // Where there is no hardware for them, kernels sample in software.
            case "ipc" -> device.sharesBetweenProcesses();
            case "warp" -> target.warpSize() > 0;
            case "atomics64" -> target.atomics64();
            default ->
                Arrays.stream(Scalar.values()).anyMatch(type -> type.toString().equals(feature))
                        || driverClaims(feature);
        };
    }

    /** A flag among the attributes, or an extension of OpenCL or OpenGL. */
    private boolean driverClaims(String feature) {
        Map<String, Object> details = device.details();
        return Boolean.TRUE.equals(details.get(feature))
                || (details.get("extensions") instanceof String names
                        && !feature.isEmpty()
                        && Arrays.asList(names.split(" ", -1)).contains(feature));
    }

    @Override
    public Runnable enter() {
        return session.enter(device.primaryContext());
    }
}
