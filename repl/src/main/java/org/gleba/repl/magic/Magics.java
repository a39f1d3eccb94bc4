package org.gleba.repl.magic;

import java.io.File;
import java.time.Duration;
import java.util.List;
import org.gleba.language.syntax.SourceText;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Report;
import org.gleba.repl.session.Failure;
import org.gleba.repl.session.Language;
import org.gleba.repl.session.Outcome;
import org.gleba.repl.session.Session;
import org.jspecify.annotations.Nullable;

/** Runs a cell in the language that it names. */
public final class Magics {
    private Magics() {}

    /**
     * Never throws.
     *
     * @param name what errors call the cell
     * @param file what its imports and includes are relative to
     */
    public static Outcome run(Session session, String name, String text, @Nullable File file) {
        Cell cell = Cell.of(text.replace("\r\n", "\n"));
        String magic = Cell.MARK + cell.magic();
        List<String> arguments = cell.arguments();
        if (cell.hasMagic() && !Cell.MAGICS.contains(cell.magic())) {
            return refusal(
                    name,
                    cell,
                    "there is no cell magic '" + magic + "'",
                    "a cell may start with %%" + String.join(", %%", Cell.MAGICS));
        }
        Language language = cell.language();
        if (language != null) {
            return arguments.isEmpty()
                    ? session.evaluate(language, name, cell.code(), file)
                    : refusal(name, cell, magic + " takes nothing after it", "start the code on the next line");
        }
        if (arguments.size() > 1 || !arguments.stream().allMatch(ModuleCell::isName)) {
            return refusal(
                    name,
                    cell,
                    magic + " takes only a name for its module",
                    "write " + magic + " m, and start the code on the next line");
        }
        return new ModuleCell(name, cell, file).run(session);
    }

    private static Outcome refusal(String name, Cell cell, String sentence, String hint) {
        Span line = new Span(new SourceText(name, cell.text(), name), cell.lineStart(), cell.lineEnd());
        String report = Report.headline(line, "error", sentence) + "\nhint: " + hint;
        return new Outcome(null, new Failure("syntax", sentence, report, false), Duration.ZERO);
    }
}
