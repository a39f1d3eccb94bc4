package org.gleba.stdlib.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.gleba.stdlib.io.BadFile;
import org.jspecify.annotations.Nullable;

/** Splits text into rows, and leaves out the empty lines. */
final class Rows {
    static final int MAX_COLUMNS = 1 << 21;

    /** The parser lets an open quote take the rest of the file. It then takes this last line too, which shows it. */
    private static final String END = "\uffff";

    private final Iterator<CsvRecord> records;
    private long lastNumber;

    Rows(InputStream bytes, char separator) {
        InputStream end = new ByteArrayInputStream(("\n" + END).getBytes(StandardCharsets.UTF_8));
        Reader text = new InputStreamReader(new SequenceInputStream(bytes, end), StandardCharsets.UTF_8.newDecoder());
        records = records(text, separator, false);
    }

    /** Up to {@code limit} rows that are not empty, of the start of a file that may well have another separator. */
    static List<Row> sample(String text, char separator, int limit) {
        List<Row> rows = new ArrayList<>();
        Iterator<CsvRecord> records = records(new StringReader(text), separator, true);
        while (rows.size() < limit && records.hasNext()) {
            Row row = row(records.next());
            if (row.width() > 0) {
                rows.add(row);
            }
        }
        return rows;
    }

    private static Iterator<CsvRecord> records(Reader text, char separator, boolean lenient) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .allowExtraCharsAfterClosingQuote(lenient)
                .trimWhitespacesAroundQuotes(!lenient)
                .build(CsvRecordHandler.builder().maxFields(MAX_COLUMNS).build(), text)
                .iterator();
    }

    private static Row row(CsvRecord record) {
        return new Row(record.getStartingLineNumber(), record.getFields());
    }

    /** Null at the end. */
    @Nullable
    Row next() throws IOException {
        try {
            if (!records.hasNext()) {
                return null;
            }
            Row row = row(records.next());
            lastNumber = row.number();
            if (records.hasNext()) {
                return row;
            }
            if (!row.fields().equals(List.of(END))) {
                throw row.problem(row.size() - 1, "a quote is never closed", "close it, and write one inside as \"\"");
            }
            return null;
        } catch (UncheckedIOException failure) {
            if (failure.getCause() instanceof CharacterCodingException) {
                throw new BadFile("it is not UTF-8 text", "in a spreadsheet, save it as \"CSV UTF-8\"");
            }
            throw new IOException(Objects.requireNonNull(failure.getCause()).getMessage(), failure);
        } catch (CsvParseException failure) {
            // What the reading itself raised, such as an interrupt, arrives wrapped.
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            if (failure.getCause() instanceof RuntimeException cause && !(cause instanceof CsvParseException)) {
                throw cause;
            }
            throw new BadFile(
                    "row " + (lastNumber + 1) + " has a misplaced quote, or is too long",
                    "quotes go round a whole cell, and a row has at most " + MAX_COLUMNS + " cells");
        }
    }
}
