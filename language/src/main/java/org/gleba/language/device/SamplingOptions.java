package org.gleba.language.device;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.Sampling.Wrap;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Strings;
import org.jspecify.annotations.Nullable;

/** The settings that {@code texture} and {@code sampler} share, as scripts spell them. */
public final class SamplingOptions {
    public static final String PARAMETERS = "filter = \"linear\", wrap = \"clamp\", *, normalized = false";

    private SamplingOptions() {}

    /** Reads the {@link #PARAMETERS}, which start at the position {@code first}. */
    public static Sampling read(Arguments arguments, int first, int axes) {
        String filter = arguments.string(first, "linear");
        if (!filter.equals("linear") && !filter.equals("nearest")) {
            throw arguments.wrongValue(first, "must be \"linear\" or \"nearest\"");
        }
        return new Sampling(
                filter.equals("linear"), wraps(arguments, first + 1, axes), arguments.bool(first + 2, false));
    }

    /** The format as the argument {@code scaled} at that position has it. Blended integers are scaled by default. */
    public static TexelFormat scale(TexelFormat plain, Sampling sampling, Arguments arguments, int position) {
        boolean scalable = TexelFormat.canScale(plain.channel());
        boolean scaled = arguments.bool(position, scalable && sampling.linear());
        if (scaled && !scalable) {
            throw arguments.wrongValue(position, "is for 8- and 16-bit integers, not " + plain.channel());
        }
        return new TexelFormat(plain.channel(), plain.channels(), scaled);
    }

    private static List<Wrap> wraps(Arguments arguments, int position, int axes) {
        if (!(arguments.plain(position) instanceof ListValue list)) {
            return Collections.nCopies(axes, wrap(arguments.string(position, "clamp"), arguments, position));
        } else if (list.length() != axes) {
            String choice = axes == 1 ? "" : ", or a list of " + axes + " with that of x first";
            throw arguments.wrongValue(position, "must be one name" + choice);
        }
        List<Wrap> wraps = new ArrayList<>();
        for (Iterator<Object> names = arguments.iterator(position); names.hasNext(); ) {
            wraps.add(wrap(Strings.flatten(names.next()), arguments, position));
        }
        return List.copyOf(wraps);
    }

    private static Wrap wrap(Object name, Arguments arguments, int position) {
        for (Wrap wrap : Wrap.values()) {
            if (wrap.toString().equals(name)) {
                return wrap;
            }
        }
        throw arguments.wrongValue(position, "must be \"clamp\", \"border\", \"repeat\" or \"mirror\"");
    }

    /** The setting of that name, if it is one. */
    static @Nullable Object member(Sampling sampling, String name) {
        return switch (name) {
            case "filter" -> sampling.linear() ? "linear" : "nearest";
            case "normalized" -> sampling.normalized();
            case "wrap" ->
                sampling.wrapsAlike()
                        ? sampling.wraps().getFirst().toString()
                        : ListValue.copyOf(
                                sampling.wraps().stream().map(Wrap::toString).toList());
            default -> null;
        };
    }
}
