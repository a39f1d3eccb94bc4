package org.gleba.interop.gl.shader;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gleba.interop.csource.ShaderLines;
import org.gleba.interop.csource.ShaderLines.Line;
import org.gleba.interop.csource.SourceFile;
import org.gleba.interop.csource.Token;
import org.gleba.interop.foreign.Diagnostic;

/** What the driver is given for one stage of a user's, and the way back from its lines to the user's. */
final class ShaderText {
    private static final Pattern QUOTED = Pattern.compile("[`'\"](\\w+)['\"]");
    private static final List<String> BEFORE_BLOCKS = List.of("100", "110", "120", "130");

    private final Stage stage;
    private final ShaderLines source;
    private final List<Line> lines = new ArrayList<>();
    private final String version;
    private final boolean guarded;

    /** {@code guard} says that its program has a {@link LoopGuard}, of which only a stage with loops has the text. */
    ShaderText(Stage stage, ShaderLines source, int newest, boolean guard) {
        this.stage = stage;
        this.source = source;
        guarded = guard && LoopGuard.suits(source.code());
        version = version(source.version().tokens(), newest, guard);
        lines.add(source.version());
        if (guarded) {
            lines.add(Line.of(LoopGuard.EXTENSION));
        }
        boolean started = false;
        for (Line line : source.lines()) {
            if (line.isCode() && !started) {
                started = true;
                addPrelude();
            }
            lines.add(line);
        }
    }

    /** Most shaders that name the latest version need nothing of it. The guard needs storage buffers, and the stages must agree. */
    private static String version(List<Token> words, int newest, boolean guard) {
        String number = words.get(2).text();
        String profile = spell(words.subList(3, words.size()));
        if (number.equals("460")) {
            number = Integer.toString(Math.min(newest, 460));
        } else if (guard && number.equals("300")) {
            number = "310";
        } else if (guard && BEFORE_BLOCKS.contains(number)) {
            number = "140";
        }
        return "#version " + number + " " + profile;
    }

    /** A block's layout is the driver's own choice unless one is named, so it would differ between machines. */
    private void addPrelude() {
        if (hasBlock("buffer")) {
            lines.add(Line.of("layout(std430) buffer;"));
        }
        if (hasBlock("uniform")) {
            lines.add(Line.of("layout(std140) uniform;"));
        }
        if (guarded) {
            LoopGuard.PRELUDE.lines().forEach(line -> lines.add(Line.of(line)));
        }
    }

    private boolean hasBlock(String storage) {
        boolean open = false;
        boolean inLayout = false;
        for (Token token : source.code()) {
            if (inLayout || token.is("layout")) {
                inLayout = !token.is(")");
            } else if (open && token.is("{")) {
                return true;
            } else {
                open = token.is(storage) || (open && token.isIdentifier() && !token.is("struct"));
            }
        }
        return false;
    }

    /** The extensions that it asks for. */
    String extensions() {
        StringBuilder text = new StringBuilder();
        for (Line line : source.lines()) {
            List<Token> tokens = line.tokens();
            if (line.kept()
                    && !line.isCode()
                    && tokens.size() > 1
                    && tokens.get(1).is("extension")) {
                text.append(spell(tokens).replace(" require", " enable")).append('\n');
            }
        }
        return text.toString();
    }

    String text() {
        StringBuilder text = new StringBuilder(version).append('\n');
        for (Line line : lines.subList(1, lines.size())) {
            text.append(spell(line.tokens())).append('\n');
        }
        return guarded ? text + LoopGuard.ending(stage) : text.toString();
    }

    /** With one space for any gap, which is how Mesa counts columns. */
    private static String spell(List<Token> tokens) {
        StringBuilder text = new StringBuilder();
        boolean inLayout = false;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            inLayout = token.is("layout") || (inLayout && !token.is(")"));
            text.append(gapBefore(tokens, i) ? " " : "");
            text.append(inLayout && (token.is("shared") || token.is("packed")) ? "std140" : token.text());
        }
        return text.toString();
    }

    private static boolean gapBefore(List<Token> tokens, int index) {
        return index > 0 && tokens.get(index - 1).end() != tokens.get(index).start();
    }

    Diagnostic trace(DriverLog.Message message) {
        // A message about the end of the text belongs to the user's last line.
        int index = Math.min(message.line(), lines.size()) - 1;
        Line line = index < 0 ? null : lines.get(index);
        SourceFile file = line == null ? null : line.file();
        if (line == null || file == null) {
            return new Diagnostic(message.severity(), null, 0, 0, message.text());
        }
        Token token = message.line() > lines.size() ? line.tokens().getLast() : culprit(line.tokens(), message);
        return source.diagnostic(message.severity(), file, token, message.text());
    }

    /** The first word from the message's column on that it quotes, or else the token at that column. */
    private static Token culprit(List<Token> tokens, DriverLog.Message message) {
        int first = 0;
        for (int end = tokens.getFirst().text().length(); end < message.column() && first < tokens.size() - 1; ) {
            first++;
            end += (gapBefore(tokens, first) ? 1 : 0) + tokens.get(first).text().length();
        }
        Matcher quoted = QUOTED.matcher(message.text());
        String word = quoted.find() ? quoted.group(1) : "";
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get((first + i) % tokens.size());
            if (token.is(word)) {
                return token;
            }
        }
        return tokens.get(first);
    }
}
