package org.gleba.stdlib.table;

import java.util.List;
import org.gleba.language.values.Printer;
import org.gleba.stdlib.io.BadFile;

/** A row as the file has it. Its number counts from 1, as an editor counts lines. */
record Row(long number, List<String> fields) {
    int size() {
        return fields.size();
    }

    /** Without the spaces round it. A cell past the row's end is empty. */
    String cell(int column) {
        return column < fields.size() ? trim(fields.get(column)) : "";
    }

    /** How far its cells reach, without the empty ones at the end. */
    int width() {
        int width = size();
        while (width > 0 && cell(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    /** How many empty cells it starts with. */
    int indent() {
        int indent = 0;
        while (indent < size() && cell(indent).isEmpty()) {
            indent++;
        }
        return indent;
    }

    int filledCells() {
        int count = 0;
        for (int column = 0; column < size(); column++) {
            count += cell(column).isEmpty() ? 0 : 1;
        }
        return count;
    }

    boolean isNumber(int column) {
        return Numeral.parse(cell(column)) != null;
    }

    boolean hasNumber() {
        for (int column = 0; column < size(); column++) {
            if (isNumber(column)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the line is {@code ""}, which is how a table of one column tells an empty cell from an empty row. */
    boolean isQuotedNothing() {
        return size() == 1 && fields.getFirst().isEmpty();
    }

    /** {@code column} counts from 0 here, and from 1 in the message. */
    BadFile problem(int column, String what, String hint) {
        return new BadFile("row " + number + ", column " + (column + 1) + ": " + what, hint);
    }

    /** {@code complaint} reads like "is not a number". */
    BadFile badCell(int column, String complaint, String hint) {
        return problem(column, Printer.brief(cell(column)) + " " + complaint, hint);
    }

    static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isSpace(char letter) {
        return letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r' || Character.isSpaceChar(letter);
    }
}
