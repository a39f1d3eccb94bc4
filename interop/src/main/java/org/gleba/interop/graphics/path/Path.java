package org.gleba.interop.graphics.path;

import java.lang.foreign.Arena;
import java.util.List;
import java.util.function.Supplier;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.bindings.GlPaths;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.Graphics;
import org.jspecify.annotations.Nullable;

/** An outline that the driver can measure and draw. Its shape never changes. */
public final class Path {
    private static final String EXTENSION = "GL_NV_path_rendering";

    private final Graphics graphics;
    private final Outline outline;
    private final int name;
    private final Graphics.Resource resource;

    /** Measured when first needed. Like {@link #pen}, it is used only on the OpenGL thread. */
    private float length = Float.NaN;

    /** The driver keeps a stroke's geometry until its settings are touched. */
    private @Nullable Pen pen;

    private Path(Graphics graphics, Outline outline, int name) {
        this.graphics = graphics;
        this.outline = outline;
        this.name = name;
        this.resource = graphics.track(this, () -> GlPaths.glDeletePathsNV(name, 1));
    }

    /** A point, and the direction of the path there, whose length is 1. */
    public record Place(double x, double y, double tangentX, double tangentY) {}

    public static Path create(DeviceContext context, Outline outline) {
        Graphics graphics = graphicsOf(context);
        int name = graphics.call(() -> {
            int made = GlPaths.glGenPathsNV(1);
            PathObjects.write(made, outline);
            return made;
        });
        return new Path(graphics, outline, name);
    }

    /** The context's way to OpenGL, if that has paths. */
    static Graphics graphicsOf(DeviceContext context) {
        Graphics graphics = context.graphics();
        if (!graphics.session().has(EXTENSION)) {
            throw new GlebaError(
                    ErrorKind.DEVICE,
                    "paths need the OpenGL extension " + EXTENSION + ", which "
                            + graphics.device().info().name() + " lacks",
                    "only NVIDIA's drivers have it; ask gl.supports(\"paths\") first");
        }
        return graphics;
    }

    public DeviceContext context() {
        return graphics.context();
    }

    public Outline outline() {
        requireOpen();
        return outline;
    }

    public double length() {
        return call(this::measured);
    }

    /** The least x and y, then the greatest; null if the path draws nothing. */
    public float @Nullable [] bounds() {
        if (!outline().draws()) {
            return null;
        }
        return call(() -> PathObjects.query(
                4, answer -> GlPaths.glGetPathParameterfvNV(name, GlPaths.GL_PATH_OBJECT_BOUNDING_BOX_NV, answer)));
    }

    /** A distance beyond an end gives that end. */
    public Place placeAt(float distance) {
        if (length() == 0) {
            throw new GlebaError(ErrorKind.VALUE, "a path of no length has no points along it");
        }
        float[] place = call(() -> PathObjects.query(
                4,
                answer -> GlPaths.glPointAlongPathNV(
                        name,
                        0,
                        outline.commands().length(),
                        Math.clamp(distance, 0, measured()),
                        answer,
                        answer + Float.BYTES,
                        answer + 2L * Float.BYTES,
                        answer + 3L * Float.BYTES)));
        double speed = Math.max(Math.hypot(place[2], place[3]), Double.MIN_NORMAL);
        return new Place(place[0], place[1], place[2] / speed, place[3] / speed);
    }

    public boolean fillContains(float x, float y, FillRule rule) {
        return call(() -> GlPaths.glIsPointInFillPathNV(name, rule.mask(0xff), x, y) != 0);
    }

    public boolean strokeContains(float x, float y, Pen wanted) {
        return call(() -> {
            takePen(wanted);
            return GlPaths.glIsPointInStrokePathNV(name, x, y) != 0;
        });
    }

    public Path transform(Affine matrix) {
        return create(context(), Transformer.apply(matrix, outline()));
    }

    /** The weighted sum of the others and this, which has the weight that is left of 1. */
    public Path interpolate(List<Path> others, float[] theirWeights) {
        int[] names = new int[others.size() + 1];
        float[] weights = new float[names.length];
        names[0] = name;
        weights[0] = 1;
        for (int i = 0; i < others.size(); i++) {
            Path other = others.get(i);
            other.requireIn(context());
            outline().requireWeighableWith(other.outline);
            names[i + 1] = other.name;
            weights[i + 1] = theirWeights[i];
            weights[0] -= theirWeights[i];
        }
        return create(context(), call(() -> {
            others.forEach(Path::requireOpen);
            try (Arena arena = Arena.ofConfined()) {
                return PathObjects.compute(result -> GlPaths.glWeightPathsNV(
                        result, names.length, PathObjects.ints(arena, names), PathObjects.floats(arena, weights)));
            }
        }));
    }

    /** Both outlines in one path. */
    public Path join(Path other) {
        other.requireIn(context());
        return create(context(), Outline.join(List.of(outline(), other.outline)));
    }

    public boolean isClosed() {
        return resource.isClosed();
    }

    public void close() {
        resource.close();
    }

    public void requireOpen() {
        if (isClosed()) {
            throw new GlebaError(ErrorKind.CLOSED, "the path is closed");
        }
    }

    void requireIn(DeviceContext wanted) {
        requireOpen();
        if (context() != wanted) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "the path belongs to another context",
                    "make it again in this one, with gl.path(p.svg)");
        }
    }

    int name() {
        return name;
    }

    /** On the OpenGL thread. */
    void takePen(Pen wanted) {
        if (!wanted.equals(pen)) {
            wanted.apply(name, wanted.dashes().isEmpty() ? 0 : measured());
            pen = wanted;
        }
    }

    private float measured() {
        if (Float.isNaN(length)) {
            length = outline.draws()
                    ? GlPaths.glGetPathLengthNV(name, 0, outline.commands().length())
                    : 0;
        }
        return length;
    }

    private <T> T call(Supplier<T> work) {
        requireOpen();
        return graphics.call(() -> {
            // Another thread may have closed it while this one waited for the lock.
            requireOpen();
            return work.get();
        });
    }
}
