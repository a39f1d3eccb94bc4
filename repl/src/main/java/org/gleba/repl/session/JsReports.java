package org.gleba.repl.session;

import java.util.ArrayList;
import java.util.List;
import org.gleba.language.syntax.SourceText;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Report;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.PolyglotException.StackFrame;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.SourceSection;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Reports what a JavaScript program did not catch, in the form of Gleba's own errors. */
public final class JsReports {
    private static final String PLACELESS = "error: ";
    private static final int MAX_FRAMES = 20;

    private JsReports() {}

    public static String of(PolyglotException failure) {
        if (failure.isInternalError()) {
            return Failure.of(failure).report();
        }
        List<StackFrame> frames = scriptFrames(failure);
        SourceSection place = frames.isEmpty()
                ? failure.getSourceLocation()
                : frames.getFirst().getSourceLocation();
        String report = report(failure);
        boolean placeless = report.startsWith(PLACELESS);
        StringBuilder out = new StringBuilder(placeless ? placed(report.substring(PLACELESS.length()), place) : report);
        if (!placeless || frames.size() > 1) {
            for (StackFrame frame : frames) {
                SourceSection at = frame.getSourceLocation();
                String function = String.valueOf(frame.getRootName());
                String where = at.getSource().getName() + ":" + at.getStartLine() + ":" + at.getStartColumn();
                out.append("\n  at ").append(function.startsWith(":") ? where : function + " (" + where + ")");
            }
        }
        return out.toString();
    }

    private static String report(PolyglotException failure) {
        Value error = failure.getGuestObject();
        if (error != null
                && error.hasMember("report")
                && error.hasMember("kind")
                && error.getMember("report").isString()) {
            return error.getMember("report").asString();
        }
        String message = String.valueOf(failure.isHostException() ? failure.asHostException() : failure.getMessage());
        SourceSection place = failure.getSourceLocation();
        if (failure.isSyntaxError() && place != null) {
            // GraalJS puts the place in the sentence, and the line below it.
            message = message.lines().findFirst().orElse("").replaceFirst("^(SyntaxError: ).*?:\\d+:\\d+ ", "$1");
        }
        return PLACELESS + message;
    }

    /** The text's first line is the sentence. */
    private static String placed(String text, @Nullable SourceSection place) {
        if (place == null || !isShown(place)) {
            return Failure.placeless(text, null);
        }
        Source source = place.getSource();
        SourceText code =
                new SourceText(source.getName(), source.getCharacters().toString(), source, false);
        int end = text.contains("\n") ? text.indexOf('\n') : text.length();
        Span span = new Span(code, place.getCharIndex(), place.getCharEndIndex());
        return Report.headline(span, "error", text.substring(0, end)) + text.substring(end);
    }

    private static List<StackFrame> scriptFrames(PolyglotException failure) {
        List<StackFrame> frames = new ArrayList<>();
        for (StackFrame frame : failure.getPolyglotStackTrace()) {
            if (frames.size() < MAX_FRAMES
                    && frame.isGuestFrame()
                    && frame.getLanguage().getId().equals(Language.JS.id())
                    && isShown(frame.getSourceLocation())) {
                frames.add(frame);
            }
        }
        return frames;
    }

    private static boolean isShown(@Nullable SourceSection place) {
        return place != null && place.isAvailable() && !place.getSource().isInternal();
    }
}
