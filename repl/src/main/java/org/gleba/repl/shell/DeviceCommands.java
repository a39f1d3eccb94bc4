package org.gleba.repl.shell;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.language.device.BufferValue;
import org.gleba.language.device.KernelListing;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.runtime.Globals;
import org.gleba.language.values.Builtin;
import org.gleba.repl.session.Language;
import org.gleba.repl.session.Session;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** The answers of {@code :device}, {@code :mem} and {@code :emit}. Each throws {@link SessionException}. */
final class DeviceCommands {
    private static final List<String> UNITS = List.of("KiB", "MiB", "GiB", "TiB");

    private final Session session;

    /** It outlives a reset. */
    private volatile @Nullable String chosen;

    DeviceCommands(Session session) {
        this.session = session;
        session.onStart(context -> {
            String id = chosen;
            if (id != null) {
                choose(context, id);
            }
        });
    }

    /** An empty id changes nothing. */
    String device(String id) {
        return session.call(context -> {
            if (!id.isEmpty()) {
                chosen = choose(context, id);
            }
            Value device = currentDevice(context);
            return device.getMember("id").asString() + "  "
                    + device.getMember("name").asString();
        });
    }

    private static String choose(Context context, String id) {
        return inside(context, gleba -> {
            org.gleba.language.device.Session.of(gleba).chooseDevice(id);
            return id;
        });
    }

    private static Value currentDevice(Context context) {
        return context.eval(Language.GLEBA.id(), "gleba.device()");
    }

    String memory() {
        return session.call(context -> {
            Value device = currentDevice(context);
            String head = device.getMember("id").asString() + ": ";
            String total = size(device.getMember("memory").asLong());
            return inside(context, gleba -> {
                DeviceContext.MemoryUse use =
                        org.gleba.language.device.Session.of(gleba).context().memory();
                return head + size(use.used()) + " in use, " + size(use.reserved()) + " reserved, of " + total
                        + buffers(gleba.globals());
            });
        });
    }

    private static String buffers(Globals globals) {
        Map<String, BufferValue> buffers = new LinkedHashMap<>();
        int width = 1;
        for (String name : globals.memberNames()) {
            if (globals.peek(name) instanceof BufferValue buffer && buffer.isOpen()) {
                buffers.put(name, buffer);
                width = Math.max(width, name.length());
            }
        }
        StringBuilder text = new StringBuilder();
        String row = "\n  %-" + width + "s  %10s  %s";
        buffers.forEach((name, value) -> {
            long bytes = value.buffer().size() * value.buffer().dtype().size();
            text.append(String.format(Locale.ROOT, row, name, size(bytes), value.repr()));
        });
        return text.toString();
    }

    private static String size(long bytes) {
        String text = bytes + " B";
        double scaled = bytes / 1024.0;
        for (int unit = 0; scaled >= 1 && unit < UNITS.size(); unit++, scaled /= 1024) {
            text = String.format(Locale.ROOT, "%.1f %s", scaled, UNITS.get(unit));
        }
        return text;
    }

    String emit(String kernel, String target) {
        return session.call(context -> inside(context, gleba -> KernelListing.ofOne(gleba.globals(), kernel, target)))
                .stripTrailing();
    }

    /** As a built-in function, the work can be interrupted, and its errors are a script's. */
    private static String inside(Context context, Function<GlebaContext, String> work) {
        return context.asValue(new Builtin("command", "", "", _ -> work.apply(GlebaContext.current())))
                .execute()
                .asString();
    }
}
