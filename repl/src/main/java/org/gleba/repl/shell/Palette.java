package org.gleba.repl.shell;

import java.util.ArrayList;
import java.util.List;
import org.gleba.repl.session.Language;
import org.gleba.repl.session.Syntax;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** The colours. They are the terminal's own sixteen, which suit both light and dark themes. */
record Palette(boolean isColoured) {
    private static final AttributedStyle PLAIN = AttributedStyle.DEFAULT;
    private static final AttributedStyle GREY = PLAIN.foreground(AttributedStyle.BLACK + AttributedStyle.BRIGHT);

    String prompt(Language language) {
        int colour = switch (language) {
            case GLEBA -> AttributedStyle.GREEN;
            case PYTHON -> AttributedStyle.BLUE;
            case JS -> AttributedStyle.YELLOW;
        };
        return paint(Prompter.prompt(language), PLAIN.bold().foreground(colour));
    }

    String faint(String text) {
        return paint(text, GREY);
    }

    /** Marks the sentence, and the underline below the code. */
    String report(String report) {
        List<String> lines = new ArrayList<>();
        for (String line : report.split("\n", -1)) {
            boolean marked = line.contains("error: ")
                    || (!line.isBlank() && line.replace('^', ' ').isBlank());
            lines.add(marked ? paint(line, PLAIN.foreground(AttributedStyle.RED)) : line);
        }
        return String.join("\n", lines);
    }

    private String paint(String text, AttributedStyle style) {
        return isColoured ? new AttributedString(text, style).toAnsi() : text;
    }

    AttributedString hint(String line) {
        AttributedStringBuilder out = new AttributedStringBuilder();
        append(out, line.replace('\n', ' '), GREY);
        return out.toAttributedString();
    }

    AttributedString code(Language language, String code) {
        AttributedStringBuilder out = new AttributedStringBuilder();
        int done = Commands.nameLength(code);
        append(out, code.substring(0, done), PLAIN.bold());
        for (Syntax.Piece piece : Syntax.spans(language, code)) {
            if (piece.start() >= done) {
                append(out, code.substring(done, piece.start()), PLAIN);
                append(out, piece.text(code), style(piece, code));
                done = piece.end();
            }
        }
        append(out, code.substring(done), PLAIN);
        return out.toAttributedString();
    }

    private static AttributedStyle style(Syntax.Piece piece, String code) {
        return switch (piece.kind()) {
            case KEYWORD -> PLAIN.foreground(AttributedStyle.MAGENTA);
            case NUMBER -> PLAIN.foreground(AttributedStyle.YELLOW);
            case STRING -> PLAIN.foreground(AttributedStyle.GREEN);
            case COMMENT -> GREY;
            case NAME -> code.startsWith("(", piece.end()) ? PLAIN.foreground(AttributedStyle.CYAN) : PLAIN;
            case SYMBOL -> PLAIN;
        };
    }

    /** A control character is shown as its picture, so that pasted text cannot command the terminal. */
    private void append(AttributedStringBuilder out, String text, AttributedStyle style) {
        out.style(isColoured ? style : PLAIN);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean control = Character.isISOControl(c) && c != '\n' && c != '\t';
            out.append(!control ? c : c < ' ' ? (char) ('\u2400' + c) : '?');
        }
    }
}
