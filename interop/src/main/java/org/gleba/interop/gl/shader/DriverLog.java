package org.gleba.interop.gl.shader;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gleba.interop.foreign.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Reads what a driver says about a shader or a program. Each maker has a form of its own. */
final class DriverLog {
    private static final Pattern MESA =
            Pattern.compile("(?:\\d+:(?<line>\\d{1,9})\\((?<column>\\d{1,9})\\): )?(?:preprocessor )?"
                    + "(?<severity>error|warning): (?<text>.*)");
    private static final Pattern NVIDIA = Pattern.compile(
            "(?:\\d*\\((?<line>\\d{1,9})\\) ?: )?(?:fatal )?(?<severity>error|warning)(?: [A-Z]\\d+)?: (?<text>.*)");
    private static final Pattern KHRONOS =
            Pattern.compile("(?<severity>ERROR|WARNING): (?:\\d+:(?<line>\\d{1,9}): )?(?<text>.*)");

    /** The line and the column count from 1 in the text that the driver was given; 0 where it names none. */
    record Message(Diagnostic.Severity severity, int line, int column, String text) {}

    private DriverLog() {}

    /** Of a failure's messages at least one is an error. */
    static List<Message> parse(String log, boolean failed) {
        List<Message> messages = new ArrayList<>();
        boolean explained = false;
        for (String line : log.lines().toList()) {
            Message message = message(line.strip());
            if (message != null) {
                messages.add(message);
                explained |= message.severity() == Diagnostic.Severity.ERROR;
            }
        }
        if (failed && !explained) {
            String text = ("the driver rejected the shader\n" + log).strip();
            messages.add(new Message(Diagnostic.Severity.ERROR, 0, 0, text));
        }
        return messages;
    }

    private static @Nullable Message message(String line) {
        for (Pattern form : List.of(MESA, NVIDIA, KHRONOS)) {
            Matcher parts = form.matcher(line);
            if (parts.matches()) {
                boolean error = parts.group("severity").equalsIgnoreCase("error");
                return new Message(
                        error ? Diagnostic.Severity.ERROR : Diagnostic.Severity.WARNING,
                        number(parts.group("line")),
                        form == MESA ? number(parts.group("column")) : 0,
                        parts.group("text").replace('`', '\''));
            }
        }
        return null;
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    /** The stage that a linker's log names first, or else the last of them. */
    static Stage blamed(String log, List<Stage> stages) {
        String words = log.toLowerCase(Locale.ROOT);
        int error = Math.max(0, words.indexOf("error"));
        Stage blamed = stages.getLast();
        int heading = -1;
        int mention = words.length();
        for (Stage stage : stages) {
            // NVIDIA puts the messages under a heading for each stage, and Mesa names stages within them.
            int above = words.lastIndexOf(stage.label() + " info", error);
            int within = words.indexOf(stage.label() + " shader", error);
            if (above > heading) {
                heading = above;
                blamed = stage;
            } else if (heading < 0 && within >= 0 && within < mention) {
                mention = within;
                blamed = stage;
            }
        }
        return blamed;
    }
}
