package org.gleba.repl.jupyter;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.gleba.repl.magic.Cell;
import org.gleba.repl.session.Completeness;
import org.gleba.repl.session.Completion;
import org.gleba.repl.session.Completions;
import org.gleba.repl.session.Inspection;
import org.gleba.repl.session.Language;
import org.gleba.repl.session.Session;

/** Answers what a front end asks about a cell that is being typed. Its positions count code points. */
final class Editing {
    private final Session session;

    Editing(Session session) {
        this.session = session;
    }

    Map<String, ?> complete(Fields request) {
        String text = request.text("code");
        Completions found = completions(text, cursor(request, text));
        int start = text.codePointCount(0, found.start());
        int end = text.codePointCount(0, found.end());
        List<Map<String, ?>> details = found.items().stream()
                .<Map<String, ?>>map(item -> Map.of(
                        "start",
                        start,
                        "end",
                        end,
                        "text",
                        item.text(),
                        "type",
                        item.kind(),
                        "signature",
                        item.detail()))
                .toList();
        return Map.of(
                "status",
                "ok",
                "matches",
                found.items().stream().map(Completion::text).toList(),
                "cursor_start",
                start,
                "cursor_end",
                end,
                "metadata",
                Map.of("_jupyter_types_experimental", details));
    }

    Map<String, ?> inspect(Fields request) {
        String text = request.text("code");
        Cell cell = Cell.of(text);
        Language language = cell.language();
        Inspection found = language == null ? null : session.inspect(language, cell.code(), cursor(request, text));
        Map<String, String> data =
                found == null ? Map.of() : Map.of("text/plain", (found.signature() + "\n\n" + found.help()).strip());
        return Map.of("status", "ok", "found", found != null, "data", data, "metadata", Map.of());
    }

    Map<String, ?> isComplete(Fields request) {
        String text = request.text("code");
        Cell cell = Cell.of(text);
        Completeness state = completeness(text, cell);
        if (state != Completeness.INCOMPLETE) {
            return Map.of("status", state.name().toLowerCase(Locale.ROOT));
        }
        Language language = cell.language();
        return Map.of(
                "status", "incomplete", "indent", language == null ? "" : session.indentation(language, cell.code()));
    }

    /** As in IPython, a blank line ends a cell that starts with a magic. */
    private Completeness completeness(String text, Cell cell) {
        if (!cell.hasMagic()) {
            return session.completeness(Language.GLEBA, text);
        }
        if (!Cell.MAGICS.contains(cell.magic())) {
            return Completeness.INVALID;
        }
        boolean ended = text.substring(text.lastIndexOf('\n') + 1).isBlank();
        return ended ? Completeness.COMPLETE : Completeness.INCOMPLETE;
    }

    private Completions completions(String text, int cursor) {
        Cell cell = Cell.of(text);
        if (cell.hasMagic() && cursor >= cell.lineStart() && cursor <= cell.lineEnd()) {
            String typed = text.substring(cell.lineStart(), cursor);
            List<Completion> magics = Cell.MAGICS.stream()
                    .map(magic -> new Completion(Cell.MARK + magic, "magic", ""))
                    .filter(magic -> magic.text().startsWith(typed))
                    .toList();
            return new Completions(cell.lineStart(), cursor, magics);
        }
        Language language = cell.language();
        return language == null
                ? new Completions(cursor, cursor, List.of())
                : session.complete(language, cell.code(), cursor);
    }

    private static int cursor(Fields request, String text) {
        int length = text.codePointCount(0, text.length());
        return text.offsetByCodePoints(0, Math.clamp(request.number("cursor_pos", length), 0, length));
    }
}
