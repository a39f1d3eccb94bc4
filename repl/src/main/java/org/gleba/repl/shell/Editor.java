package org.gleba.repl.shell;

import java.util.Objects;
import org.gleba.repl.session.Inspection;
import org.gleba.repl.session.Language;
import org.gleba.repl.session.Session;
import org.jline.keymap.KeyMap;
import org.jline.reader.Binding;
import org.jline.reader.Reference;
import org.jline.reader.impl.LineReaderImpl;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** JLine's editor, with what code needs: Enter that knows unfinished input, indentation, and a call's signature. */
final class Editor extends LineReaderImpl {
    private static final String STEP = "    ";
    private static final String NEW_LINE = "new-line";

    /** Past this size, an input is edited without colours or signatures, which are worked out at every key. */
    private static final int MOST_DECORATED = 20_000;

    private final Session session;
    private final Palette palette;
    private volatile Language language = Language.GLEBA;
    private boolean finishing;

    Editor(Terminal terminal, Session session, Palette palette) {
        super(terminal, "gleba", null);
        this.session = session;
        this.palette = palette;
        Suggestions suggestions = new Suggestions(session, () -> language);
        setParser(suggestions);
        setCompleter(suggestions);
        setHighlighter((_, code) -> palette.code(language, code));
        configure();
        KeyMap<Binding> keys = Objects.requireNonNull(getKeyMaps().get(MAIN));
        // JLine's lists and searches understand only named widgets, so the other keys override its own.
        keys.bind(new Reference(SELF_INSERT), ")", "]", "}");
        getWidgets().put(NEW_LINE, this::newLine);
        keys.bind(new Reference(NEW_LINE), KeyMap.alt("\r"));
    }

    private void configure() {
        option(Option.DISABLE_EVENT_EXPANSION, true);
        option(Option.HISTORY_IGNORE_SPACE, false);
        option(Option.HISTORY_REDUCE_BLANKS, false);
        option(Option.COMPLETE_MATCHER_TYPO, false);
        option(Option.COMPLETE_IN_WORD, true);
        option(Option.AUTO_REMOVE_SLASH, false);
        option(Option.LIST_PACKED, true);
        option(Option.INSERT_TAB, false);
        setVariable(HISTORY_SIZE, Integer.MAX_VALUE);
        setVariable(FEATURES_MAX_BUFFER_SIZE, MOST_DECORATED);
        setVariable(LIST_MAX, 300);
        setVariable(BELL_STYLE, "none");
        if (!palette.isColoured()) {
            setVariable(COMPLETION_STYLE_STARTING, "bold");
            setVariable(COMPLETION_STYLE_DESCRIPTION, "faint");
        }
    }

    void setLanguage(Language language) {
        this.language = language;
    }

    @Override
    protected boolean acceptLine() {
        boolean onLastLine = !buf.substring(buf.cursor()).stripTrailing().contains("\n");
        if (onLastLine && !Commands.isUnfinished(session, language, buf.toString())) {
            return super.acceptLine();
        }
        return newLine();
    }

    private boolean newLine() {
        buf.write("\n" + (isPasting() ? "" : session.indentation(language, buf.upToCursor())));
        return true;
    }

    /** A terminal without bracketed paste sends text that has its own indentation, faster than anyone types. */
    private boolean isPasting() {
        return peekCharacter(1) >= 0;
    }

    @Override
    protected boolean expandOrComplete() {
        if (!lineSoFar().isBlank() || buf.length() == 0) {
            return completeWord();
        }
        buf.write(STEP);
        return true;
    }

    @Override
    protected boolean backwardDeleteChar() {
        String line = lineSoFar();
        if (line.isEmpty() || !line.equals(" ".repeat(line.length()))) {
            return super.backwardDeleteChar();
        }
        buf.backspace((line.length() - 1) % STEP.length() + 1);
        return true;
    }

    @Override
    protected boolean selfInsert() {
        if (")]}".contains(getLastBinding())) {
            stepOut();
        }
        return super.selfInsert();
    }

    private void stepOut() {
        String line = lineSoFar();
        String before = buf.upToCursor();
        // Only the indentation that Enter made is taken back.
        if (line.isBlank() && line.length() >= STEP.length() && before.length() > line.length()) {
            String above = before.substring(0, before.length() - line.length() - 1);
            buf.backspace(line.equals(session.indentation(language, above)) ? STEP.length() : 0);
        }
    }

    private String lineSoFar() {
        String before = buf.upToCursor();
        return before.substring(before.lastIndexOf('\n') + 1);
    }

    @Override
    protected void redisplay(boolean flush) {
        lock.lock();
        try {
            AttributedString hint = post == null && !finishing && state == State.NORMAL ? signature() : null;
            if (hint != null) {
                post = () -> hint;
            }
            super.redisplay(flush);
            if (hint != null) {
                post = null;
            }
        } finally {
            lock.unlock();
        }
    }

    private @Nullable AttributedString signature() {
        if (!session.isStarted() || buf.length() > MOST_DECORATED) {
            return null;
        }
        Inspection call =
                session.inspectCall(language, buf.toString(), buf.upToCursor().length());
        if (call == null) {
            return null;
        }
        String text = " ".repeat(Prompter.prompt(language).length()) + call.signature();
        return palette.hint(text).columnSubSequence(0, Math.max(size.getColumns() - 1, 0));
    }

    @Override
    protected void doCleanup(boolean newLine) {
        finishing = true;
        try {
            super.doCleanup(newLine);
        } finally {
            finishing = false;
        }
    }
}
