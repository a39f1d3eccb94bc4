package org.gleba.language.graphics;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.graphics.Blend;
import org.gleba.interop.graphics.path.Affine;
import org.gleba.interop.graphics.path.FillRule;
import org.gleba.interop.graphics.path.Paint;
import org.gleba.interop.graphics.path.Path;
import org.gleba.interop.graphics.path.PathDrawing;
import org.gleba.interop.graphics.path.Pen;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.Nil;

/** A canvas's {@code fill} and {@code stroke}. */
final class PathMethods {
    private static final String PLACING = "transform = nil, instances = nil, clip = nil, blend = \"alpha\"";
    private static final String SHARED_HELP = " The colour may be a gradient: {linear: [x0, y0, x1, y1], colors: [...]}"
            + " or {radial: [x, y, radius], colors: [...]}. instances: has a transform for each copy, and clip: is a path.";

    private PathMethods() {}

    static Builtin fill() {
        return new Builtin(
                        "fill",
                        "path, color, *, rule = \"nonzero\", " + PLACING,
                        "Paints the inside of a path, in pixels from the top left." + SHARED_HELP,
                        arguments -> {
                            CanvasValue self = arguments.self(CanvasValue.class);
                            FillRule rule = PathStyles.rule(arguments, 2);
                            drawing(arguments, 3).fill(self.canvas(), self.stream(), rule);
                            return Nil.VALUE;
                        })
                .promising(Conduct.READS);
    }

    static Builtin stroke() {
        return new Builtin(
                        "stroke",
                        "path, color, *, " + PathStyles.PEN + ", " + PLACING,
                        "Paints a line along a path, in pixels from the top left." + SHARED_HELP,
                        arguments -> {
                            CanvasValue self = arguments.self(CanvasValue.class);
                            Pen pen = PathStyles.pen(arguments, 2);
                            drawing(arguments, 8).stroke(self.canvas(), self.stream(), pen);
                            return Nil.VALUE;
                        })
                .promising(Conduct.READS);
    }

    /** The parameters of {@link #PLACING} start at the position {@code first}. */
    private static PathDrawing drawing(Arguments arguments, int first) {
        Paint paint = PathStyles.paint(arguments, 1);
        Affine transform = arguments.has(first)
                ? PathNumbers.transform(arguments.get(first), arguments.subject(first))
                : Affine.IDENTITY;
        List<Affine> instances = arguments.has(first + 1) ? instances(arguments, first + 1) : List.of(Affine.IDENTITY);
        Blend blend = arguments.has(first + 3) ? Blends.read(arguments, first + 3) : Blend.ALPHA;
        PathDrawing.requireSupport(arguments.self(CanvasValue.class).canvas());
        Path clip = arguments.has(first + 2) ? PathValue.read(arguments, first + 2) : null;
        return new PathDrawing(PathValue.read(arguments, 0), paint, blend, transform, instances, clip);
    }

    private static List<Affine> instances(Arguments arguments, int position) {
        List<Affine> instances = new ArrayList<>();
        for (Object instance : PathNumbers.items(arguments.get(position), arguments.subject(position))) {
            instances.add(PathNumbers.transform(instance, "an instance"));
        }
        return instances;
    }
}
