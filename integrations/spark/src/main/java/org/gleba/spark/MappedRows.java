package org.gleba.spark;

import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.spark.sql.Row;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** The result for one partition. It holds one batch at a time, and reads the next only when more rows are wanted. */
final class MappedRows implements Iterator<Row> {
    private final Mapping mapping;
    private final Iterator<Row> input;
    private final Loan loan;
    private final InputBatch batch;
    private @Nullable Result result;
    private Iterator<Row> ready = Collections.emptyIterator();

    MappedRows(Mapping mapping, Iterator<Row> input, Loan loan) {
        this.mapping = mapping;
        this.input = input;
        this.loan = loan;
        batch = new InputBatch(mapping.input(), mapping.batchRows());
    }

    @Override
    public boolean hasNext() {
        return ready.hasNext() || advance();
    }

    @Override
    public Row next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return ready.next();
    }

    private boolean advance() {
        while (result == null || !result.hasMore()) {
            if (!input.hasNext()) {
                // The task may go on to other partitions, as after coalesce.
                loan.end();
                return false;
            }
            batch.fill(input);
            result = loan.use(this::compute);
        }
        Result current = result;
        ready = loan.use(_ -> current.read(mapping.batchRows(), mapping.schema()));
        return true;
    }

    private Result compute(Interpreter interpreter) {
        BatchMemory memory = interpreter.memory();
        memory.beginBatch();
        Value given = interpreter.call(mapping.call(), batch.upload(interpreter, memory));
        return new Result(interpreter, memory, mapping.call().function(), given, mapping.output());
    }
}
