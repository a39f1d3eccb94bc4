package org.gleba.language.device;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.ForeignModule;
import org.gleba.language.excerpt.ExcerptWriter;
import org.jspecify.annotations.Nullable;

/**
 * A launch whose arguments have been checked, as the script wrote it.
 *
 * @param geometry the named arguments, but for the stream
 */
public record Launch(
        String name,
        Code code,
        List<Parameter> parameters,
        List<Object> arguments,
        SequencedMap<String, Object> geometry,
        DeviceContext context) {

    /** Stands in the way of a thread's launches. */
    public interface Watcher {
        /** {@code run} queues the launch. */
        void around(Launch launch, Runnable run);
    }

    /** A binary may not know a parameter's name. */
    public record Parameter(@Nullable String name, String type) {}

    public sealed interface Code {}

    public record GlebaCode(ExcerptWriter source) implements Code {}

    /** {@code signature} is the {@code signature:} that the script gave. */
    public record ModuleCode(
            ForeignModule module,
            ModuleSource source,
            @Nullable Object signature) implements Code {}

    static Launch of(
            String name, Code code, List<Parameter> parameters, Object[] all, String[] names, DeviceContext context) {
        int count = all.length - names.length;
        SequencedMap<String, Object> geometry = new LinkedHashMap<>();
        for (int i = 0; i < names.length; i++) {
            if (!names[i].equals("stream")) {
                geometry.put(names[i], all[count + i]);
            }
        }
        return new Launch(name, code, parameters, List.of(all).subList(0, count), geometry, context);
    }
}
