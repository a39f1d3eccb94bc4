package org.gleba.interop.graphics.path;

import java.util.Arrays;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/**
 * Reads the {@code d} attribute of an SVG path. The driver has a reader too, but its grammar refuses the unspaced arc
 * flags that minifiers write, and it cannot say what is wrong.
 */
final class SvgReader {
    private static final char END = '\uffff';

    private final String text;
    private final StringBuilder commands = new StringBuilder();
    private float[] coords = new float[64];
    private int count;
    private int at;

    SvgReader(String text) {
        this.text = text;
    }

    Outline read() {
        skipSpace();
        while (at < text.length()) {
            char letter = peek();
            Command command = Command.of(letter);
            if (commands.isEmpty() && command != Command.MOVE) {
                throw expected("M or m", "a path starts by moving to a point, as in \"M 10 10 L 90 90\"");
            }
            if (command == null) {
                throw expected("a command", Command.HINT);
            }
            at++;
            skipSpace();
            readGroups(letter, command);
        }
        return Outline.of(commands.toString(), Arrays.copyOf(coords, count));
    }

    /** More numbers repeat the command, or draw lines after a move. */
    private void readGroups(char letter, Command command) {
        boolean more = readGroup(letter, command);
        char repeated = command != Command.MOVE ? letter : letter == 'M' ? 'L' : 'l';
        while (more) {
            more = readGroup(repeated, command);
        }
    }

    /** Says whether another group follows. */
    private boolean readGroup(char letter, Command command) {
        Outline.requireCount(commands.append(letter).length());
        boolean comma = false;
        for (int position = 0; position < command.numbers(); position++) {
            add(command.isFlag(position) ? flag() : number(letter, command));
            skipSpace();
            comma = skip(",");
            skipSpace();
        }
        return comma || (command != Command.CLOSE && "+-.0123456789".indexOf(peek()) >= 0);
    }

    private float flag() {
        if (skip("0")) {
            return 0;
        }
        if (skip("1")) {
            return 1;
        }
        throw expected("0 or 1", "an arc is two radii, an angle, two flags and a point");
    }

    private float number(char letter, Command command) {
        int start = at;
        skip("+-");
        boolean whole = skipDigits();
        boolean fraction = skip(".") && skipDigits();
        if (!whole && !fraction) {
            at = start;
            throw expected("a number", letter + " takes " + command.numbers() + " at a time");
        }
        if (skip("eE")) {
            skip("+-");
            if (!skipDigits()) {
                throw expected("an exponent", null);
            }
        }
        double number = Double.parseDouble(text.substring(start, at));
        if (Math.abs(number) > Outline.LARGEST_NUMBER) {
            at = start;
            throw expected("a number between -1e9 and 1e9", null);
        }
        return (float) number;
    }

    private void add(float number) {
        if (count == coords.length) {
            coords = Arrays.copyOf(coords, 2 * count);
        }
        coords[count++] = number;
    }

    private char peek() {
        return at < text.length() ? text.charAt(at) : END;
    }

    private boolean skip(String anyOf) {
        boolean found = anyOf.indexOf(peek()) >= 0;
        if (found) {
            at++;
        }
        return found;
    }

    private boolean skipDigits() {
        return skipAll("0123456789");
    }

    private void skipSpace() {
        skipAll(" \t\r\n\f");
    }

    private boolean skipAll(String anyOf) {
        int start = at;
        while (anyOf.indexOf(peek()) >= 0) {
            at++;
        }
        return at > start;
    }

    private GlebaError expected(String what, @Nullable String hint) {
        int shown = Math.min(12, text.codePointCount(at, text.length()));
        String rest = text.substring(at, text.offsetByCodePoints(at, shown));
        String found =
                rest.isEmpty() ? "ends" : "has '" + rest.lines().findFirst().orElse("") + "'";
        return new GlebaError(
                ErrorKind.VALUE, "the path needs " + what + " at position " + at + ", where it " + found, hint);
    }
}
