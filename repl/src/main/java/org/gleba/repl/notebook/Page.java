package org.gleba.repl.notebook;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.gleba.repl.magic.Cell;
import org.gleba.repl.session.Failure;
import org.gleba.repl.session.Language;
import org.gleba.repl.session.Syntax;
import org.gleba.stdlib.display.Markup;

/** Writes a notebook as one HTML page, which runs no script and fetches nothing. */
final class Page {
    private final StringBuilder html = new StringBuilder();
    private final Prose prose;

    private Page(Path notebook) {
        prose = new Prose(notebook);
    }

    /** Without a title, the first heading or else the file's name serves. */
    static String of(Path notebook, String title, List<CellRun> runs) {
        Page page = new Page(notebook);
        runs.forEach(page::cell);
        String heading = title.isEmpty() ? page.prose.firstHeading() : title;
        return """
                <!DOCTYPE html>
                <html>
                <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
                <title>%s</title>
                <style>
                %s</style>
                </head>
                <body>
                <main>
                %s</main>
                </body>
                </html>
                """.formatted(
                        Markup.escape(heading.isEmpty() ? String.valueOf(notebook.getFileName()) : heading),
                        style(),
                        page.html);
    }

    private static String style() {
        try (InputStream in = Page.class.getResourceAsStream("page.css")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void cell(CellRun run) {
        NotebookCell cell = run.cell();
        html.append("<section class=\"" + cell.kind().id() + "\">\n");
        if (!cell.title().isEmpty()) {
            html.append("<header>").append(Markup.escape(cell.title())).append("</header>\n");
        }
        if (cell.kind() == NotebookCell.Kind.MARKDOWN) {
            html.append(prose.html(cell));
        } else if (cell.isRunnable()) {
            html.append(
                    "<div class=\"margin\">[" + run.number() + "]<br><span>" + time(run.time()) + "</span></div>\n");
            code(cell.text());
            run.outputs().forEach(this::output);
        } else {
            text("plain", cell.text());
        }
        html.append("</section>\n");
    }

    private static String time(Duration time) {
        double seconds = time.toNanos() / 1e9;
        return seconds >= 1
                ? String.format(Locale.ROOT, "%.2f s", seconds)
                : String.format(Locale.ROOT, seconds >= 0.01 ? "%.0f ms" : "%.1f ms", seconds * 1000);
    }

    private void code(String code) {
        Cell cell = Cell.of(code);
        html.append("<pre class=\"source\"><code>");
        if (cell.hasMagic()) {
            span("magic", code.substring(0, cell.lineEnd()));
        }
        int at = cell.lineEnd();
        // The comments, strings and numbers of C are those of JavaScript.
        for (Syntax.Piece piece : Syntax.spans(Objects.requireNonNullElse(cell.language(), Language.JS), cell.code())) {
            if (piece.kind() != Syntax.Kind.NAME && piece.kind() != Syntax.Kind.SYMBOL) {
                html.append(Markup.escape(code.substring(at, piece.start())));
                span(piece.kind().name().toLowerCase(Locale.ROOT), piece.text(code));
                at = piece.end();
            }
        }
        html.append(Markup.escape(code.substring(at))).append("</code></pre>\n");
    }

    private void span(String style, String text) {
        html.append("<span class=\"" + style + "\">")
                .append(Markup.escape(text))
                .append("</span>");
    }

    private void output(CellOutput output) {
        switch (output) {
            case CellOutput.Printed(String stream, String text) -> text(stream, text);
            case CellOutput.Failed(Failure failure) -> text("error", failure.report());
            case CellOutput.Shown(Map<String, String> bundle, boolean _) -> display(bundle);
        }
    }

    private void display(Map<String, String> bundle) {
        String text = bundle.getOrDefault("text/plain", "");
        String markup = bundle.containsKey("image/png")
                ? "<img alt=\"" + Markup.escape(text) + "\" src=\"data:image/png;base64," + bundle.get("image/png")
                        + "\">"
                : bundle.getOrDefault("image/svg+xml", bundle.get("text/html"));
        if (markup == null) {
            text("plain", text);
        } else {
            html.append("<figure>").append(markup).append("</figure>\n");
        }
    }

    private void text(String style, String text) {
        html.append("<pre class=\"" + style + "\"><samp>")
                .append(Markup.escape(text))
                .append("</samp></pre>\n");
    }
}
