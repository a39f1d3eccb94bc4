package org.gleba.stdlib.table;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Stream;

/** Reads CSV and TSV in one pass. Only the first rows are looked at together, to see how the table is laid out. */
public final class TableReader {
    private static final int START_BYTES = 1 << 16;
    private static final int START_ROWS = 200;
    private static final int START_CELLS = 1 << 22;
    private static final String BOM = "\ufeff";
    /** Excel's way to name the separator. */
    private static final Pattern SEPARATOR_LINE =
            Pattern.compile("\"?sep=([^\"\\r\\n])\"?\\1*(?=[\\r\\n])", Pattern.CASE_INSENSITIVE);

    private TableReader() {}

    /** {@code tabbed} says that the file's name promises tabs. */
    public static Buffer read(InputStream input, TableRequest request, boolean tabbed, Stream stream)
            throws IOException {
        byte[] start = input.readNBytes(START_BYTES);
        String text = new String(start, StandardCharsets.UTF_8);
        int skipped = text.startsWith(BOM) ? BOM.length() : 0;
        Character separator = request.separator();
        Matcher declared = SEPARATOR_LINE.matcher(text).region(skipped, text.length());
        if (declared.lookingAt()) {
            skipped = declared.end();
            separator = separator == null ? declared.group(1).charAt(0) : separator;
        }
        if (separator == null) {
            String table = text.substring(skipped);
            separator = tabbed ? Separators.tab(table, request) : Separators.choose(table, request);
        }
        InputStream rest = new ByteArrayInputStream(start);
        rest.skipNBytes(Math.min(start.length, text.substring(0, skipped).getBytes(StandardCharsets.UTF_8).length));
        return read(new Rows(new SequenceInputStream(rest, input), separator), request, separator)
                .finish(stream);
    }

    private static Body read(Rows rows, TableRequest request, char separator) throws IOException {
        List<Row> start = start(rows);
        List<Row> filled = start.stream().filter(row -> row.width() > 0).toList();
        if (filled.isEmpty()) {
            throw new IOException("it is empty");
        }
        Heading heading = Heading.find(filled, request);
        long above = heading.body() == 0 ? 0 : filled.get(heading.body() - 1).number();
        Body body = new Body(heading.header(), filled.subList(heading.body(), filled.size()), request, separator);
        for (Row row : start) {
            if (row.number() > above) {
                body.add(row);
            }
        }
        for (Row row = rows.next(); row != null; row = rows.next()) {
            body.add(row);
        }
        return body;
    }

    private static List<Row> start(Rows rows) throws IOException {
        List<Row> start = new ArrayList<>();
        int filled = 0;
        for (int cells = 0; filled < START_ROWS && cells < START_CELLS; ) {
            Row row = rows.next();
            if (row == null) {
                break;
            }
            boolean empty = row.width() == 0;
            if (!empty || row.isQuotedNothing()) {
                start.add(row);
                cells += row.size();
                filled += empty ? 0 : 1;
            }
        }
        return start;
    }
}
