package org.gleba.language.device;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.LaunchSize;
import org.gleba.interop.gpu.Stream;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.NearNames;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/**
 * The named arguments of a launch.
 *
 * @param axes how many sizes the longest of them was given as
 * @param shared the bytes of dynamic shared memory
 * @param given the array of the names, then their values
 */
record LaunchOptions(
        LaunchSize size,
        int axes,
        long shared,
        LaunchSize.@Nullable Extent offset,
        @Nullable Stream stream,
        List<Object> given) {
    static final List<String> NAMES = List.of("threads", "grid", "block", "shared", "stream", "offset");

    /** {@code last} is what the kernel's previous launch had, which a loop's next one usually has too. */
    static LaunchOptions of(@Nullable LaunchOptions last, String kernel, Object[] arguments, String[] names) {
        return last != null && last.cameFrom(arguments, names) ? last : parse(kernel, arguments, names);
    }

    private static LaunchOptions parse(String kernel, Object[] arguments, String[] names) {
        LaunchSize.Extent threads = null;
        LaunchSize.Extent grid = null;
        LaunchSize.Extent block = null;
        LaunchSize.Extent offset = null;
        int axes = 1;
        long shared = 0;
        Stream stream = null;
        List<Object> given = new ArrayList<>(Collections.singleton(names));
        for (int i = 0; i < names.length; i++) {
            Object value = Foreign.plain(arguments[arguments.length - names.length + i]);
            given.add(value);
            axes = Math.max(axes, value instanceof ListValue sizes ? sizes.size() : 1);
            boolean set = value != Nil.VALUE;
            switch (names[i]) {
                case "threads" -> threads = set ? extent("threads", value) : null;
                case "grid" -> grid = set ? extent("grid", value) : null;
                case "block" -> block = set ? extent("block", value) : null;
                case "offset" -> offset = set ? extent("offset", value, 0) : null;
                case "shared" -> shared = set ? count("shared", value) : 0;
                case "stream" -> stream = set ? stream(value) : null;
                default -> throw unknown(kernel, names[i]);
            }
        }
        if (threads != null && grid == null) {
            return new LaunchOptions(new LaunchSize(threads, false, block), axes, shared, offset, stream, given);
        } else if (grid != null && threads == null) {
            return new LaunchOptions(new LaunchSize(grid, true, block), axes, shared, offset, stream, given);
        }
        throw new GlebaError(
                ErrorKind.TYPE,
                "a launch of kernel " + kernel + " takes either threads: or grid:, "
                        + (grid == null ? "and has neither" : "not both"),
                names.length == 0 && arguments.length > 0 && Foreign.is(arguments[arguments.length - 1])
                        ? "a host gives them in a last object or map, and a Java Map needs a HostAccess that allows maps"
                        : "threads: is how many threads in all, and grid: how many blocks");
    }

    /** Whether these arguments would parse the same. A list may have changed since, so it never does. */
    private boolean cameFrom(Object[] arguments, String[] names) {
        if (names != given.getFirst()) {
            return false;
        }
        for (int i = 0; i < names.length; i++) {
            Object value = arguments[arguments.length - names.length + i];
            if (value instanceof ListValue || Foreign.is(value) || !value.equals(given.get(1 + i))) {
                return false;
            }
        }
        return true;
    }

    static LaunchSize.Extent extent(String name, Object value) {
        return extent(name, value, 1);
    }

    private static LaunchSize.Extent extent(String name, Object value, long absent) {
        if (!(Foreign.plain(value) instanceof ListValue list)) {
            return new LaunchSize.Extent(count(name, value), absent, absent);
        }
        int axes = list.size();
        if (axes < 1 || axes > 3) {
            throw Errors.value(name + ": has one to three sizes, not " + axes);
        }
        return new LaunchSize.Extent(
                count(name, list.get(0)),
                axes > 1 ? count(name, list.get(1)) : absent,
                axes > 2 ? count(name, list.get(2)) : absent);
    }

    static long count(String name, Object value) {
        if (value instanceof Long count && count >= 0) {
            return count;
        } else if (Numbers.isInt(value)) {
            throw Errors.value(name + ": cannot be " + Printer.brief(value));
        }
        throw new GlebaError(
                ErrorKind.TYPE,
                name + ": takes ints, not " + Values.describe(value),
                value instanceof Double ? "'/' gives a float, and '//' an int" : null);
    }

    private static Stream stream(Object value) {
        if (value instanceof StreamValue stream) {
            return stream.target();
        }
        throw Errors.type("stream: takes a stream, not " + Values.describe(value));
    }

    private static GlebaError unknown(String kernel, String name) {
        String near = NearNames.hint(name, NAMES);
        return new GlebaError(
                ErrorKind.TYPE,
                "a launch of kernel " + kernel + " has no option '" + name + "'",
                near != null
                        ? near
                        : "the kernel's own arguments go by position; the options are " + String.join(", ", NAMES));
    }
}
