package org.gleba.language.graphics;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.graphics.path.FillRule;
import org.gleba.interop.graphics.path.Paint;
import org.gleba.interop.graphics.path.Pen;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Errors;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;

/** Reads fill rules, pens and paints. */
final class PathStyles {
    static final String PEN =
            "width = 1, cap = \"butt\", join = \"miter\", miter_limit = 4, dashes = nil, dash_offset = 0";

    private static final List<String> GRADIENT_KEYS = List.of("linear", "radial", "colors", "stops");

    private PathStyles() {}

    static FillRule rule(Arguments arguments, int position) {
        return Choices.read(arguments, position, FillRule.class, FillRule.NONZERO);
    }

    /** Reads the parameters of {@link #PEN}, which start at the position {@code first}. */
    static Pen pen(Arguments arguments, int first) {
        List<Float> dashes = new ArrayList<>();
        if (arguments.has(first + 4)) {
            for (float length : PathNumbers.list(arguments.get(first + 4), arguments.subject(first + 4))) {
                dashes.add(length);
            }
        }
        return new Pen(
                PathNumbers.number(arguments, first, 1),
                Choices.read(arguments, first + 1, Pen.Cap.class, Pen.Cap.BUTT),
                Choices.read(arguments, first + 2, Pen.Join.class, Pen.Join.MITER),
                PathNumbers.number(arguments, first + 3, 4),
                dashes,
                PathNumbers.number(arguments, first + 5, 0));
    }

    /** A colour, or a map that describes a gradient. */
    static Paint paint(Arguments arguments, int position) {
        if (!(arguments.plain(position) instanceof MapValue gradient)) {
            return Paint.solid(Colors.read(arguments, position));
        }
        PathNumbers.requireKeys(gradient, GRADIENT_KEYS, "a gradient");
        Object line = PathNumbers.entry(gradient, "linear");
        Object circle = PathNumbers.entry(gradient, "radial");
        if ((line == Nil.VALUE) == (circle == Nil.VALUE)) {
            throw Errors.value("a gradient needs either linear: [x0, y0, x1, y1] or radial: [x, y, radius]");
        }
        List<double[]> colors = new ArrayList<>();
        for (Object color : PathNumbers.items(PathNumbers.entry(gradient, "colors"), "a gradient's 'colors'")) {
            colors.add(Colors.read(color, "each of a gradient's 'colors'"));
        }
        Object given = PathNumbers.entry(gradient, "stops");
        float[] stops = given == Nil.VALUE ? null : PathNumbers.list(given, "a gradient's 'stops'");
        return line == Nil.VALUE
                ? Paint.radial(PathNumbers.list(circle, 3, "a gradient's 'radial'", "[x, y, radius]"), colors, stops)
                : Paint.linear(PathNumbers.list(line, 4, "a gradient's 'linear'", "[x0, y0, x1, y1]"), colors, stops);
    }
}
