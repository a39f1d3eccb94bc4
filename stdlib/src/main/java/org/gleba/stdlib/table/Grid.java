package org.gleba.stdlib.table;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.ir.Scalar;
import org.gleba.stdlib.io.Pieces;
import org.gleba.stdlib.io.ScalarBytes;

/** The numbers of a table, whose width is known only at its end. Short rows are filled with NaN. */
final class Grid {
    private final Scalar dtype;
    private final Spool elements;
    /** Pairs of a row length and how many rows in a row have it. */
    private final Spool runs = new Spool(Scalar.I64);

    private long rows;
    private long runLength;
    private long runRows;
    private long column;

    Grid(Scalar dtype) {
        this.dtype = dtype;
        this.elements = new Spool(dtype);
    }

    void add(long bits) {
        elements.add(bits);
    }

    void endRow(int length) {
        if (length != runLength) {
            endRun();
            runLength = length;
        }
        runRows++;
        rows++;
    }

    private void endRun() {
        if (runRows > 0) {
            runs.add(runLength);
            runs.add(runRows);
            runRows = 0;
        }
    }

    Buffer upload(int width, boolean oneAxis, Stream stream) throws IOException {
        endRun();
        long[] shape = oneAxis ? new long[] {rows} : new long[] {rows, width};
        return Pieces.upload(dtype, shape, false, piece -> fill(piece, width), stream);
    }

    private void fill(MemorySegment piece, int width) {
        for (long offset = 0; offset < piece.byteSize(); offset += dtype.size()) {
            if (runRows == 0) {
                runLength = runs.take();
                runRows = runs.take();
            }
            ScalarBytes.put(piece, offset, dtype, column < runLength ? elements.take() : dtype.encode(Double.NaN));
            if (++column == width) {
                column = 0;
                runRows--;
            }
        }
    }
}
