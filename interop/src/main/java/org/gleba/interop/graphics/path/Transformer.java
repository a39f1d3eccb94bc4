package org.gleba.interop.graphics.path;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Objects;

/**
 * Applies a matrix to an outline. NVIDIA's {@code glTransformPathNV} does not move a path that starts with {@code m},
 * and leaves a mirrored arc turning the same way.
 */
final class Transformer {
    private final Affine matrix;
    private final float[] source;
    private final StringBuilder commands = new StringBuilder();
    private final FloatBuffer result;

    /** The current point and the start of its subpath, before the matrix. */
    private double x;

    private double y;
    private double startX;
    private double startY;

    private Transformer(Affine matrix, float[] source) {
        this.matrix = matrix;
        this.source = source;
        this.result = FloatBuffer.allocate(2 * source.length);
    }

    static Outline apply(Affine matrix, Outline outline) {
        Transformer transformer = new Transformer(matrix, outline.coords());
        int next = 0;
        for (char letter : outline.commands().toCharArray()) {
            Command command = Objects.requireNonNull(Command.of(letter));
            transformer.add(command, letter, next);
            next += command.numbers();
        }
        FloatBuffer result = transformer.result;
        return Outline.of(transformer.commands.toString(), Arrays.copyOf(result.array(), result.position()));
    }

    private void add(Command command, char letter, int first) {
        boolean relative = Character.isLowerCase(letter) && !commands.isEmpty();
        if (command == Command.HORIZONTAL || command == Command.VERTICAL) {
            addStraight(command == Command.HORIZONTAL, letter, source[first], relative);
            return;
        }
        commands.append(letter);
        if (command == Command.CLOSE) {
            advance(startX, startY, false);
            return;
        }
        int end = first + command.numbers();
        if (command == Command.ARC) {
            putEllipse(first);
        }
        for (int i = command == Command.ARC ? end - 2 : first; i < end; i += 2) {
            putX(source[i], source[i + 1], relative);
            putY(source[i], source[i + 1], relative);
        }
        advance(source[end - 2], source[end - 1], relative);
        if (command == Command.MOVE) {
            startX = x;
            startY = y;
        }
    }

    /** It stays an H or a V unless the matrix turns or shears. */
    private void addStraight(boolean horizontal, char letter, float number, boolean relative) {
        double toX = horizontal ? number : relative ? 0 : x;
        double toY = !horizontal ? number : relative ? 0 : y;
        boolean upright = matrix.b() == 0 && matrix.c() == 0;
        commands.append(upright ? letter : relative ? 'l' : 'L');
        if (horizontal || !upright) {
            putX(toX, toY, relative);
        }
        if (!horizontal || !upright) {
            putY(toX, toY, relative);
        }
        advance(toX, toY, relative);
    }

    /** The new radii are the singular values of the matrix whose columns are the old ones' images. */
    private void putEllipse(int first) {
        double cos = Math.cos(Math.toRadians(source[first + 2]));
        double sin = Math.sin(Math.toRadians(source[first + 2]));
        double ux = source[first] * (matrix.a() * cos + matrix.c() * sin);
        double uy = source[first] * (matrix.b() * cos + matrix.d() * sin);
        double vx = source[first + 1] * (matrix.c() * cos - matrix.a() * sin);
        double vy = source[first + 1] * (matrix.d() * cos - matrix.b() * sin);
        double across = ux * ux + vx * vx;
        double down = uy * uy + vy * vy;
        double skew = 2 * (ux * uy + vx * vy);
        double major = Math.sqrt((across + down + Math.hypot(across - down, skew)) / 2);
        double minor = major == 0 ? 0 : Math.abs(ux * vy - uy * vx) / major;
        boolean mirrors = matrix.a() * matrix.d() < matrix.b() * matrix.c();
        result.put((float) major).put((float) minor).put((float) Math.toDegrees(Math.atan2(skew, across - down) / 2));
        result.put(source[first + 3]).put((source[first + 4] != 0) == mirrors ? 0 : 1);
    }

    private void putX(double oldX, double oldY, boolean relative) {
        result.put((float) (matrix.a() * oldX + matrix.c() * oldY + (relative ? 0 : matrix.e())));
    }

    private void putY(double oldX, double oldY, boolean relative) {
        result.put((float) (matrix.b() * oldX + matrix.d() * oldY + (relative ? 0 : matrix.f())));
    }

    private void advance(double toX, double toY, boolean relative) {
        x = relative ? x + toX : toX;
        y = relative ? y + toY : toY;
    }
}
