package org.gleba.repl.notebook;

import java.io.File;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.gleba.repl.magic.Cell;
import org.gleba.repl.magic.Magics;
import org.gleba.repl.session.Failure;
import org.gleba.repl.session.Language;
import org.gleba.repl.session.Outcome;
import org.gleba.repl.session.Session;
import org.gleba.repl.session.SessionException;
import org.gleba.stdlib.display.Displays;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Runs one file's cells, and after a change those from the first that differs, among the values of the others. */
public final class NotebookRunner implements AutoCloseable {
    private final Recorder recorder = new Recorder();
    private final Session session;
    private final String name;
    private final @Nullable File file;
    private List<CellRun> previous = List.of();

    /** {@code name} is what errors call the notebook, and imports are relative to {@code file}. */
    public NotebookRunner(Supplier<Context.Builder> contexts, String name, @Nullable File file) {
        this.name = name;
        this.file = file;
        session = new Session(() -> contexts.get()
                .in(InputStream.nullInputStream())
                .out(recorder.stream("stdout"))
                .err(recorder.stream("stderr")));
        session.onStart(context ->
                Displays.attach(context, display -> recorder.add(new CellOutput.Shown(display.bundle(), false))));
    }

    /** A cell that fails does not stop the rest. */
    public NotebookRun run(Notebook notebook) {
        int kept = unchanged(
                notebook.cells().stream().filter(NotebookCell::isRunnable).toList());
        if (kept == 0 && !previous.isEmpty()) {
            session.reset();
        }
        List<CellRun> all = new ArrayList<>();
        List<CellRun> code = new ArrayList<>();
        for (NotebookCell cell : notebook.cells()) {
            if (cell.isRunnable()) {
                code.add(code.size() < kept ? previous.get(code.size()).keptFor(cell) : run(cell, code.size() + 1));
            }
            all.add(cell.isRunnable() ? code.getLast() : CellRun.idle(cell));
        }
        previous = code;
        return new NotebookRun(name, notebook, all, code.size() - kept);
    }

    /** A failed cell that has moved counts as changed, since its report names a line. */
    private int unchanged(List<NotebookCell> cells) {
        int count = 0;
        for (; count < Math.min(cells.size(), previous.size()); count++) {
            CellRun before = previous.get(count);
            NotebookCell now = cells.get(count);
            if (!before.cell().text().equals(now.text())
                    || (before.failure() != null && before.cell().line() != now.line())) {
                break;
            }
        }
        return count;
    }

    private CellRun run(NotebookCell cell, int number) {
        Instant start = Instant.now();
        Outcome outcome = cell.line() == 0
                ? Magics.run(session, name + "[" + number + "]", cell.text(), file)
                : Magics.run(session, name, cell.textInPlace(), file);
        Failure failure = outcome.failure();
        if (outcome.value() != null) {
            try {
                recorder.add(new CellOutput.Shown(bundle(cell, outcome.value()), true));
            } catch (SessionException unreadable) {
                failure = unreadable.failure();
            }
        }
        List<CellOutput> outputs = recorder.take();
        if (failure != null) {
            outputs.add(new CellOutput.Failed(failure));
        }
        return new CellRun(cell, number, outputs, start, outcome.time());
    }

    private Map<String, String> bundle(NotebookCell cell, Value value) {
        Language language = Cell.of(cell.text()).language();
        return language == null || language == Language.GLEBA || session.isGlebas(value)
                ? session.call(context -> Displays.of(context, value)).bundle()
                : Map.of("text/plain", session.describe(value));
    }

    @Override
    public void close() {
        session.close();
    }
}
