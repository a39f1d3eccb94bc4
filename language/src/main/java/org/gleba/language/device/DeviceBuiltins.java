package org.gleba.language.device;

import java.util.List;
import org.gleba.language.modules.ModuleRequest;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.ListValue;
import org.jspecify.annotations.Nullable;

/** The built-in functions that give devices, contexts, streams and buffers. */
public final class DeviceBuiltins implements BuiltinPart {
    private static final List<String> NAMES = List.of(
            "devices",
            "device",
            "context",
            "stream",
            "concurrent",
            "buffer",
            "empty",
            "zeros",
            "ones",
            "full",
            "arange",
            "linspace",
            "module",
            "local",
            "graph",
            "open_shared");
    private static final String SHAPED = "shape, dtype = f32, *, memory = \"device\", pitched = false";

    @Override
    public List<String> names() {
        return NAMES;
    }

    @Override
    public @Nullable Object make(String name) {
        if (name.equals("graph")) {
            return GraphValue.builtin();
        }
        Builtin function = create(name);
        return function == null ? null : function.promising(Conduct.READS);
    }

    @Override
    public @Nullable Builtin makeUnlisted(String name) {
        if (name.equals(BatchSupport.NAME)) {
            return BatchSupport.builtin();
        }
        return name.equals("exchange")
                ? new Builtin(name, "counted", "", a -> new HostExchange(Session.current(), a.get(0)))
                : null;
    }

    private static @Nullable Builtin create(String name) {
        return switch (name) {
            case "devices" -> new Builtin(name, "", "Every device, the most preferred first.", _ -> devices());
            case "device" ->
                new Builtin(
                        name,
                        "id = nil, *, pci = nil",
                        "The current device, or the one with an id such as \"cuda:1\". A kind alone means its first."
                                + " With pci, the one at that address, of that kind if one is given.",
                        DeviceBuiltins::device);
            case "context" -> new Builtin(name, "", "The current context, where new values are made.", _ -> context());
            case "stream" -> new Builtin(name, "", "A new stream in the current context.", _ -> stream());
            case "concurrent" -> ConcurrentValue.builtin();
            case "module" ->
                new Builtin(
                        name,
                        ModuleRequest.PARAMETERS,
                        "Compiles and loads CUDA C++, OpenCL C, a GLSL compute shader, PTX, a cubin or a fatbin, from a file or"
                                + " from source: with lang:. Its kernels are its members, and their arguments are checked.",
                        ForeignModuleValue::make);
            case "local" ->
                new Builtin(
                        name,
                        "dtype, count",
                        "Local memory for each block, as an argument of an OpenCL kernel.",
                        LocalValue::new);
            case "buffer" ->
                new Builtin(
                        name,
                        "data, dtype = nil, *, memory = \"device\", pitched = false",
                        "A buffer that holds a number, lists within lists, or a copy of another buffer or of a host's"
                                + " array. Left alone, ints are i32, floats f32, and a host's array keeps its type. A dtype"
                                + " converts numbers, and says what raw bytes are.",
                        Constructors::fromData);
            case "empty" -> new Builtin(name, SHAPED, "A buffer whose contents are unknown.", Constructors::empty);
            case "zeros" -> new Builtin(name, SHAPED, "A buffer of zeros.", call -> Constructors.filled(call, 0));
            case "ones" -> new Builtin(name, SHAPED, "A buffer of ones.", call -> Constructors.filled(call, 1));
            case "full" ->
                new Builtin(
                        name,
                        "shape, value, dtype = nil, *, memory = \"device\", pitched = false",
                        "A buffer in which every element is the value, and by default of the value's dtype.",
                        Constructors::full);
            case "arange" ->
                new Builtin(
                        name,
                        "start, stop = nil, step = 1, *, dtype = nil, memory = \"device\"",
                        "The numbers from start up to but not including stop; arange(n) starts at 0.",
                        Constructors::arange);
            case "linspace" ->
                new Builtin(
                        name,
                        "start, stop, count, *, dtype = f32, memory = \"device\"",
                        "Evenly spaced numbers from start to stop, both included.",
                        Constructors::linspace);
            case "open_shared" ->
                new Builtin(
                        name,
                        "handle",
                        "The buffer or the event for which .share() gave this text in another process.",
                        MemoryMembers::openShared);
            default -> null;
        };
    }

    private static Object devices() {
        Session session = Session.current();
        return ListValue.copyOf(session.devices().all().stream()
                .map(device -> new DeviceValue(session, device))
                .toList());
    }

    private static Object device(Arguments arguments) {
        Session session = Session.current();
        if (arguments.has(1)) {
            String kind = arguments.has(0) ? arguments.string(0) : null;
            return new DeviceValue(session, session.devices().findOnBus(arguments.string(1), kind));
        }
        return new DeviceValue(
                session, arguments.has(0) ? session.devices().find(arguments.string(0)) : session.device());
    }

    private static Object context() {
        Session session = Session.current();
        return new ContextValue(session, session.context());
    }

    private static Object stream() {
        Session session = Session.current();
        return new StreamValue(session, session.context().newStream());
    }
}
