package org.gleba.repl.shell;

import java.util.List;
import java.util.function.Supplier;
import org.gleba.repl.session.Completion;
import org.gleba.repl.session.Completions;
import org.gleba.repl.session.Language;
import org.gleba.repl.session.Session;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** The session's completions as JLine wants them, which asks its parser for the word and its completer for the rest. */
final class Suggestions implements Parser, Completer {
    private final Session session;
    private final Supplier<Language> language;

    Suggestions(Session session, Supplier<Language> language) {
        this.session = session;
        this.language = language;
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext purpose) {
        if (purpose != ParseContext.COMPLETE) {
            return new Word(line, cursor, "", List.of());
        }
        // JLine counts code points.
        int offset = line.offsetByCodePoints(0, cursor);
        Completions found = Commands.complete(session, language.get(), line, offset);
        return new Word(line, cursor, line.substring(found.start(), offset), found.items());
    }

    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        List<Completion> items = ((Word) line).items();
        for (Completion item : items) {
            String text = item.text();
            String shown =
                    item.kind().equals("path") ? text.substring(text.lastIndexOf('/', text.length() - 2) + 1) : text;
            candidates.add(new Candidate(text, shown, null, null, null, null, false));
        }
    }

    private record Word(String line, int cursor, String word, List<Completion> items) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.codePointCount(0, word.length());
        }

        @Override
        public int rawWordLength() {
            return rawWordCursor();
        }
    }
}
