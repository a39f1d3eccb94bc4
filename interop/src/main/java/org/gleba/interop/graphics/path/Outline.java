package org.gleba.interop.graphics.path;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** A path's shape, on the host: SVG's letters, one for each command, and the numbers of them all. */
public final class Outline {
    /** Far beyond any canvas, and small enough that the driver's products of a few numbers fit in an f32. */
    public static final double LARGEST_NUMBER = 1e9;

    public static final int MOST_COMMANDS = 1 << 20;

    private final String commands;
    private final float[] coords;

    private Outline(String commands, float[] coords) {
        this.commands = commands;
        this.coords = coords;
    }

    public static Outline parse(String svg) {
        return new SvgReader(svg).read();
    }

    /** Takes the array over. */
    public static Outline of(String commands, float[] coords) {
        requireCount(commands.length());
        int needed = 0;
        for (int i = 0; i < commands.length(); i++) {
            Command command = Command.of(commands.charAt(i));
            if (command == null) {
                String letter = Character.toString(commands.codePointAt(i));
                throw new GlebaError(
                        ErrorKind.VALUE, "'" + letter + "' at position " + i + " is not a path command", Command.HINT);
            }
            if (i == 0 && command != Command.MOVE) {
                throw new GlebaError(ErrorKind.VALUE, "a path must start with M, not " + commands.charAt(0));
            }
            needed += command.numbers();
        }
        if (needed != coords.length) {
            throw new GlebaError(
                    ErrorKind.VALUE, "the path's commands take " + needed + " numbers, not " + coords.length);
        }
        for (float coord : coords) {
            narrow(coord, "a path's coordinate");
        }
        return new Outline(commands.replace('z', 'Z'), coords);
    }

    /** The number as the driver takes it. {@code what} reads like "a path's coordinate". */
    public static float narrow(double number, String what) {
        if (!(Math.abs(number) <= LARGEST_NUMBER)) {
            throw new GlebaError(ErrorKind.VALUE, what + " must be finite, and between -1e9 and 1e9");
        }
        return (float) number;
    }

    static void requireCount(long commands) {
        if (commands > MOST_COMMANDS) {
            throw new GlebaError(ErrorKind.VALUE, "a path can have at most " + MOST_COMMANDS + " commands");
        }
    }

    /** All of them in one, each where it was. */
    public static Outline join(List<Outline> parts) {
        StringBuilder commands = new StringBuilder();
        int total = 0;
        for (Outline part : parts) {
            if (!part.commands.isEmpty()) {
                // A leading m counts from the origin, and must not come to count from the part before.
                commands.append('M').append(part.commands, 1, part.commands.length());
                requireCount(commands.length());
                total += part.coords.length;
            }
        }
        FloatBuffer coords = FloatBuffer.allocate(total);
        for (Outline part : parts) {
            coords.put(part.coords);
        }
        return new Outline(commands.toString(), coords.array());
    }

    public String commands() {
        return commands;
    }

    public float[] coords() {
        return coords.clone();
    }

    /** Whether it does more than move. */
    boolean draws() {
        for (int i = 0; i < commands.length(); i++) {
            if (Command.of(commands.charAt(i)) != Command.MOVE) {
                return true;
            }
        }
        return false;
    }

    /** Refuses outlines whose numbers cannot be averaged one by one. */
    void requireWeighableWith(Outline other) {
        int differs = Arrays.mismatch(commands.toCharArray(), other.commands.toCharArray());
        if (differs >= 0) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "interpolated paths must have the same commands, but these differ at command " + differs,
                    "compare their .commands");
        }
        if (commands.indexOf('A') >= 0 || commands.indexOf('a') >= 0) {
            throw new GlebaError(
                    ErrorKind.VALUE, "paths with arcs cannot be interpolated", "write the arcs as curves, with C or Q");
        }
    }

    /** Text that {@link #parse} reads back exactly. */
    public String toSvg() {
        StringBuilder text = new StringBuilder();
        int next = 0;
        for (int i = 0; i < commands.length(); i++) {
            Command command = Objects.requireNonNull(Command.of(commands.charAt(i)));
            text.append(i == 0 ? "" : " ").append(commands.charAt(i));
            for (int position = 0; position < command.numbers(); position++) {
                float coord = coords[next++];
                text.append(position == 0 ? "" : " ");
                if (command.isFlag(position)) {
                    text.append(coord == 0 ? 0 : 1);
                } else if (coord == (int) coord) {
                    text.append((int) coord);
                } else {
                    text.append(coord);
                }
            }
        }
        return text.toString();
    }
}
