package org.gleba.repl.notebook;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.gleba.repl.session.Language;
import org.gleba.repl.session.Syntax;

/** Splits a script at its {@code # %%} lines, as Jupytext and VS Code do. */
final class PercentScript {
    private static final Pattern COMMENTED_MAGIC = Pattern.compile("# ?%%[A-Za-z]");
    private static final String QUOTES = "\"\"\"";
    private static final String TITLE = "# title:";

    private final List<NotebookCell> cells = new ArrayList<>();
    private final JsonObject metadata = new JsonObject();
    private final List<String> lines;

    private PercentScript(List<String> lines) {
        this.lines = lines;
    }

    static Notebook read(String script) {
        String text = script.replace("\r\n", "\n");
        return new PercentScript(List.of(text.split("\n", -1))).split(linesInStrings(text));
    }

    private Notebook split(BitSet inStrings) {
        CellMarker marker = CellMarker.plain(NotebookCell.Kind.CODE);
        int start = readHeader();
        for (int at = start; at < lines.size(); at++) {
            CellMarker next = inStrings.get(at) ? null : CellMarker.of(lines.get(at));
            if (next != null) {
                add(marker, start, at);
                marker = next;
                start = at + 1;
            }
        }
        add(marker, start, lines.size());
        return new Notebook(cells, metadata);
    }

    /** The lines that continue a string in triple quotes, where nothing starts a cell. */
    private static BitSet linesInStrings(String text) {
        BitSet inside = new BitSet();
        int line = 0;
        int at = 0;
        for (Syntax.Piece piece : Syntax.spans(Language.GLEBA, text)) {
            boolean string =
                    piece.kind() == Syntax.Kind.STRING && !piece.open() && text.startsWith(QUOTES, piece.start());
            for (; at < piece.end(); at++) {
                if (text.charAt(at) == '\n') {
                    inside.set(++line, string && at > piece.start());
                }
            }
        }
        return inside;
    }

    /** Gives the first line after a {@code #!} line and a block of YAML, of which only a title matters. */
    private int readHeader() {
        int start = lines.getFirst().startsWith("#!") ? 1 : 0;
        if (start == lines.size() || !isFence(lines.get(start))) {
            return start;
        }
        for (int at = start + 1;
                at < lines.size() && isComment(lines.get(at)) && CellMarker.of(lines.get(at)) == null;
                at++) {
            if (lines.get(at).startsWith(TITLE)) {
                metadata.addProperty(
                        "title", lines.get(at).substring(TITLE.length()).strip().replaceAll("^([\"'])(.*)\\1$", "$2"));
            } else if (isFence(lines.get(at))) {
                return at + 1;
            }
        }
        return start;
    }

    private static boolean isFence(String line) {
        return isComment(line) && line.substring(1).strip().equals("---");
    }

    private static boolean isComment(String line) {
        return line.startsWith("#");
    }

    private void add(CellMarker marker, int start, int end) {
        int from = start;
        int to = end;
        while (from < to && lines.get(from).isBlank()) {
            from++;
        }
        while (from < to && lines.get(to - 1).isBlank()) {
            to--;
        }
        if (from == to && marker.metadata().isEmpty()) {
            return;
        }
        List<String> body = lines.subList(from, to);
        JsonObject extras = new JsonObject();
        extras.add("metadata", marker.metadata());
        if (marker.kind() != NotebookCell.Kind.CODE) {
            cells.add(new NotebookCell(marker.kind(), prose(body), from + 1, extras));
        } else if (marker.magic().isEmpty()) {
            cells.add(new NotebookCell(marker.kind(), code(body), from + 1, extras));
        } else {
            cells.add(new NotebookCell(marker.kind(), marker.magic() + "\n" + foreign(body), from, extras));
        }
    }

    private static String prose(List<String> body) {
        String text = String.join("\n", body).strip();
        if (text.length() >= 2 * QUOTES.length() && text.startsWith(QUOTES) && text.endsWith(QUOTES)) {
            return text.substring(QUOTES.length(), text.length() - QUOTES.length())
                    .strip();
        }
        return uncommented(body);
    }

    private static String code(List<String> body) {
        if (body.isEmpty() || !COMMENTED_MAGIC.matcher(body.getFirst()).lookingAt()) {
            return String.join("\n", body);
        }
        return uncommented(body.subList(0, 1)) + "\n" + foreign(body.subList(1, body.size()));
    }

    /** Another language's code, which is commented out if the file is to run as a script too. */
    private static String foreign(List<String> body) {
        return body.stream().allMatch(line -> line.isBlank() || isComment(line))
                ? uncommented(body)
                : String.join("\n", body);
    }

    private static String uncommented(List<String> body) {
        StringJoiner text = new StringJoiner("\n");
        body.forEach(line -> text.add(line.substring(line.startsWith("# ") ? 2 : isComment(line) ? 1 : 0)));
        return text.toString();
    }
}
