package org.gleba.interop.foreign;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a module is built from.
 *
 * @param content for a text format, UTF-8 with no byte order mark
 * @param file null for source that a script holds
 * @param folder where quoted includes are looked for first; null where no file of the user's may be read
 * @param defines names that are C identifiers, perhaps with parameters, and their values, each on one line
 * @param include absolute paths of folders that exist
 * @param jit options for the CUDA driver's own compiler, under snake_case names: longs and booleans
 * @param readable whether a header may be read from the disk
 */
public record ModuleSource(
        ModuleFormat format,
        MemorySegment content,
        @Nullable Path file,
        @Nullable Path folder,
        SequencedMap<String, String> defines,
        List<Path> include,
        List<String> options,
        SequencedMap<String, Object> jit,
        Predicate<Path> readable) {
    public ModuleSource(
            ModuleFormat format,
            MemorySegment content,
            @Nullable Path file,
            @Nullable Path folder,
            SequencedMap<String, String> defines,
            List<Path> include,
            List<String> options,
            SequencedMap<String, Object> jit) {
        this(format, content, file, folder, defines, include, options, jit, _ -> true);
    }

    public static ModuleSource of(ModuleFormat format, String text) {
        MemorySegment content = MemorySegment.ofArray(text.getBytes(StandardCharsets.UTF_8));
        return new ModuleSource(
                format, content, null, null, new LinkedHashMap<>(), List.of(), List.of(), new LinkedHashMap<>());
    }

    /** A source file's text. Comments in old files are often not UTF-8, and compilers do not mind. */
    public static String decode(byte[] file) {
        String text = new String(file, StandardCharsets.UTF_8);
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    public String text() {
        return new String(content.toArray(ValueLayout.JAVA_BYTE), StandardCharsets.UTF_8);
    }
}
