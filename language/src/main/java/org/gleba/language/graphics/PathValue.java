package org.gleba.language.graphics;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.graphics.path.Lettering;
import org.gleba.interop.graphics.path.Path;
import org.gleba.language.device.ContextValue;
import org.gleba.language.device.Handle;
import org.gleba.language.device.Session;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Errors;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** A path. */
final class PathValue extends Handle {
    private static final List<String> MEMBERS = List.of(
            "length",
            "bounds",
            "commands",
            "coords",
            "svg",
            "metrics",
            "context",
            "point_at",
            "tangent_at",
            "contains",
            "stroke_contains",
            "transform",
            "interpolate",
            "close");

    private final Path path;
    private final @Nullable Lettering lettering;

    PathValue(Session session, Path path, @Nullable Lettering lettering) {
        super(session);
        this.path = path;
        this.lettering = lettering;
    }

    static Path read(Arguments arguments, int position) {
        return arguments.as(position, PathValue.class, "a path from gl.path or gl.text").path;
    }

    @Override
    public Path target() {
        return path;
    }

    @Override
    public String typeName() {
        return "path";
    }

    @Override
    public String repr() {
        return path.isClosed()
                ? "<closed path>"
                : "<path of " + Errors.count(path.outline().commands().length(), "command") + " on "
                        + path.context().device().id() + ">";
    }

    @Override
    public List<String> memberNames() {
        return MEMBERS;
    }

    @Override
    public @Nullable Object member(String name) {
        return switch (name) {
            case "length" -> path.length();
            case "bounds" -> bounds();
            case "commands" -> path.outline().commands();
            case "coords" -> PathNumbers.toList(path.outline().coords());
            case "svg" -> path.outline().toSvg();
            case "metrics" -> metrics();
            case "context" -> {
                path.requireOpen();
                yield new ContextValue(session, path.context());
            }
            default -> null;
        };
    }

    @Override
    public @Nullable Builtin method(String name) {
        return switch (name) {
            case "point_at" ->
                new Builtin(
                        name, "distance", "The point [x, y] that far along the path, or its nearer end.", arguments -> {
                            Path.Place place = placeAt(arguments);
                            return ListValue.of(place.x(), place.y());
                        });
            case "tangent_at" ->
                new Builtin(
                        name, "distance", "The direction [x, y], of length 1, that far along the path.", arguments -> {
                            Path.Place place = placeAt(arguments);
                            return ListValue.of(place.tangentX(), place.tangentY());
                        });
            case "contains" ->
                new Builtin(
                        name,
                        "x, y, *, rule = \"nonzero\"",
                        "Whether a fill would paint the point.",
                        arguments -> self(arguments)
                                .fillContains(
                                        PathNumbers.number(arguments, 0),
                                        PathNumbers.number(arguments, 1),
                                        PathStyles.rule(arguments, 2)));
            case "stroke_contains" ->
                new Builtin(
                        name,
                        "x, y, *, " + PathStyles.PEN,
                        "Whether such a stroke would paint the point.",
                        arguments -> self(arguments)
                                .strokeContains(
                                        PathNumbers.number(arguments, 0),
                                        PathNumbers.number(arguments, 1),
                                        PathStyles.pen(arguments, 2)));
            case "transform" ->
                new Builtin(
                        name,
                        "matrix = nil, *, translate = nil, rotate = nil, scale = nil",
                        "A new path: by SVG's matrix [a, b, c, d, x, y], or scaled, then turned clockwise by radians,"
                                + " then moved.",
                        arguments -> arguments.self(PathValue.class).transform(arguments));
            case "interpolate" ->
                new Builtin(
                        name,
                        "other, weight",
                        "A new path between this (0) and another with the same commands (1). With lists of paths and"
                                + " weights, this one has the weight that is left of 1.",
                        arguments -> arguments.self(PathValue.class).interpolate(arguments));
            case "close" -> closeMethod("Releases the path.");
            default -> null;
        };
    }

    @Override
    public @Nullable Object binary(BinaryOperator operator, Object other, boolean reflected) {
        return operator == BinaryOperator.ADD && !reflected && other instanceof PathValue next
                ? wrap(path.join(next.path))
                : null;
    }

    @Override
    public boolean isClosable() {
        return true;
    }

    @Override
    public void close() {
        path.close();
    }

    private static Path self(Arguments arguments) {
        return arguments.self(PathValue.class).path;
    }

    private static Path.Place placeAt(Arguments arguments) {
        return self(arguments).placeAt(PathNumbers.number(arguments, 0));
    }

    private PathValue wrap(Path made) {
        return new PathValue(session, made, null);
    }

    private Object bounds() {
        float[] bounds = path.bounds();
        return bounds == null ? Nil.VALUE : PathNumbers.toList(bounds);
    }

    private Object metrics() {
        path.requireOpen();
        return lettering == null
                ? Nil.VALUE
                : new MapValue()
                        .put("width", lettering.width())
                        .put("ascent", lettering.ascent())
                        .put("descent", lettering.descent())
                        .put("line_height", lettering.lineHeight())
                        .put("offsets", ListValue.copyOf(lettering.offsets()));
    }

    private Object transform(Arguments arguments) {
        if (!arguments.has(0)) {
            return wrap(path.transform(PathNumbers.transform(arguments.get(1), arguments.get(2), arguments.get(3))));
        }
        if (arguments.has(1) || arguments.has(2) || arguments.has(3)) {
            throw arguments.wrongValue(0, "cannot go with translate, rotate or scale");
        }
        return wrap(path.transform(PathNumbers.transform(arguments.get(0), arguments.subject(0))));
    }

    private Object interpolate(Arguments arguments) {
        if (!(arguments.plain(0) instanceof ListValue list)) {
            return wrap(path.interpolate(List.of(read(arguments, 0)), new float[] {PathNumbers.number(arguments, 1)}));
        }
        List<Path> others = new ArrayList<>();
        for (Object item : list.toArray()) {
            if (!(item instanceof PathValue other)) {
                throw Errors.type(arguments.subject(0) + " takes paths, not " + Values.describe(item));
            }
            others.add(other.path);
        }
        float[] weights =
                PathNumbers.list(arguments.get(1), others.size(), arguments.subject(1), "a number for each path");
        return wrap(path.interpolate(others, weights));
    }
}
