package org.gleba.interop.graphics.path;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.bindings.GlPaths;
import org.jspecify.annotations.Nullable;

/** The commands of an outline. Each has SVG's letter, and in lower case is relative to the current point. */
enum Command {
    CLOSE('Z', 0, GlPaths.GL_CLOSE_PATH_NV),
    MOVE('M', 2, GlPaths.GL_MOVE_TO_NV),
    LINE('L', 2, GlPaths.GL_LINE_TO_NV),
    HORIZONTAL('H', 1, GlPaths.GL_HORIZONTAL_LINE_TO_NV),
    VERTICAL('V', 1, GlPaths.GL_VERTICAL_LINE_TO_NV),
    QUADRATIC('Q', 4, GlPaths.GL_QUADRATIC_CURVE_TO_NV),
    CUBIC('C', 6, GlPaths.GL_CUBIC_CURVE_TO_NV),
    SMOOTH_QUADRATIC('T', 2, GlPaths.GL_SMOOTH_QUADRATIC_CURVE_TO_NV),
    SMOOTH_CUBIC('S', 4, GlPaths.GL_SMOOTH_CUBIC_CURVE_TO_NV),
    ARC('A', 7, GlPaths.GL_ARC_TO_NV);

    static final String HINT = "the commands are M, L, H, V, Q, T, C, S, A and Z, in either case";

    private static final Command[] ALL = values();

    private final char letter;
    private final int numbers;
    private final int token;

    Command(char letter, int numbers, int token) {
        this.letter = letter;
        this.numbers = numbers;
        this.token = token;
    }

    static @Nullable Command of(char letter) {
        for (Command command : ALL) {
            if (letter == command.letter || letter == Character.toLowerCase(command.letter)) {
                return command;
            }
        }
        return null;
    }

    /** The letter for one of the driver's tokens, of which the odd ones are relative. */
    static char letterOf(int token) {
        for (Command command : ALL) {
            if (command.token == (token & ~1)) {
                return token == command.token ? command.letter : Character.toLowerCase(command.letter);
            }
        }
        throw new GlebaError(ErrorKind.DEVICE, "the driver gave a path command that SVG lacks, number " + token);
    }

    int numbers() {
        return numbers;
    }

    /** Whether the number at this position of the command can only be 0 or 1. */
    boolean isFlag(int position) {
        return this == ARC && (position == 3 || position == 4);
    }
}
