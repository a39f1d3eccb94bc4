package org.gleba.interop.ir.template;

import java.util.List;
import org.gleba.interop.ir.DType;

/**
 * What a template's code depends on in its operands, which are seen as rows of columns. The sizes and strides
 * themselves come with each launch, as the scalar values that the methods here number.
 *
 * @param rank the number of axes: the last is the columns, and the others make up the rows
 * @param lanes how many neighbouring columns a thread takes with one access
 * @param wide whether offsets need 64 bits
 */
public record Layout(List<Operand> operands, int rank, int lanes, boolean wide) {
    /** The number of the value that holds the first element's place in C order. */
    public static final int FIRST_INDEX = 0;

    /** The number of the value that says how many columns before a row's start its threads begin. */
    public static final int LEAD = 1;

    public record Operand(DType element, Step step) {}

    /** The stride between columns. */
    public enum Step {
        ZERO,
        ONE,
        ANY
    }

    public int extentValue(int axis) {
        return 2 + axis;
    }

    public int strideValue(int operand, int axis) {
        return 2 + rank * (1 + operand) + axis;
    }

    /** Where the element function's own values start. */
    public int valueCount() {
        return strideValue(operands.size(), 0);
    }
}
