package org.gleba.interop.cuda.code;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gleba.interop.csource.PreparedCuda;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.Diagnostic.Severity;
import org.jspecify.annotations.Nullable;

/** Reads NVRTC's log as messages about the user's files, with no trace of what was added to them. */
public final class CompilerLog {
    private static final Pattern HEAD = Pattern.compile(
            "(?:(\\S.*?)\\((\\d{1,9})\\)|At end of source): (?:catastrophic |internal )?(error|warning|remark|note)(?: #[\\w-]+)?: (.*)");
    private static final Pattern CALLER = Pattern.compile(" at line (\\d{1,9})(?: of ([^\"]+))?$");
    private static final Pattern DECLARED = Pattern.compile(" \\((?:declared )?at line (\\d{1,9}) of ([^()]+)\\)");
    /** The compiler indents the line of source that it shows, and its caret. */
    private static final int INDENT = 2;

    private final PreparedCuda source;
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private boolean lastWasKept;

    private CompilerLog(PreparedCuda source) {
        this.source = source;
    }

    public static List<Diagnostic> parse(String log, PreparedCuda source) {
        CompilerLog reader = new CompilerLog(source);
        List<String> lines = log.lines().toList();
        int at = 0;
        while (at < lines.size()) {
            String first = lines.get(at++);
            int start = at;
            while (at < lines.size()
                    && (lines.get(at).startsWith("  ") || lines.get(at).startsWith("\t"))) {
                at++;
            }
            Matcher head = HEAD.matcher(first);
            Diagnostic assembler = AssemblerLog.parseLine(first, false);
            if (assembler != null) {
                reader.diagnostics.add(assembler);
            } else if (head.matches()) {
                reader.add(head, lines.subList(start, at));
            }
        }
        return reader.diagnostics;
    }

    private void add(Matcher head, List<String> rest) {
        String file = head.group(1) == null ? source.name() : head.group(1);
        Severity severity = switch (head.group(3)) {
            case "error" -> Severity.ERROR;
            case "warning" -> Severity.WARNING;
            default -> Severity.NOTE;
        };
        Place place = new Place(file, head.group(2) == null ? 0 : Integer.parseInt(head.group(2)), 0);
        List<String> words = new ArrayList<>(List.of(AssemblerLog.sentence(head.group(4))));
        Place caller = null;
        for (int i = 0; i < rest.size(); i++) {
            if (i + 1 < rest.size() && rest.get(i + 1).strip().equals("^")) {
                place = new Place(file, place.line(), column(rest.get(i), rest.get(++i)));
                continue;
            }
            String line = rest.get(i).strip();
            Matcher call = CALLER.matcher(line);
            if (call.find()) {
                Place from =
                        new Place(call.group(2) == null ? file : call.group(2), Integer.parseInt(call.group(1)), 0);
                caller = caller == null && isUsers(from.file()) ? from : caller;
                line = line.substring(0, call.start()) + describe(from);
            }
            words.add(line);
        }
        boolean inUsersFile = isUsers(file);
        boolean follows = head.group(3).equals("note");
        lastWasKept = follows ? lastWasKept : inUsersFile || severity == Severity.ERROR;
        if (lastWasKept && (inUsersFile || !follows) && !head.group(4).startsWith("Error in parsing name expression")) {
            Place shown = inUsersFile ? place : caller != null ? caller : toolkitPlace(place);
            diagnostics.add(
                    new Diagnostic(severity, pathOf(shown.file()), shown.line(), shown.column(), message(words)));
        }
    }

    /** The caret is placed by bytes. */
    private static int column(String shown, String caret) {
        byte[] bytes = shown.getBytes(StandardCharsets.UTF_8);
        int before = Math.min(caret.indexOf('^'), bytes.length);
        return new String(bytes, 0, before, StandardCharsets.UTF_8).length() - INDENT + 1;
    }

    private record Place(String file, int line, int column) {}

    /** A place in one of the toolkit's headers can be shown, and one in a header that exists only in memory cannot. */
    private Place toolkitPlace(Place place) {
        return pathOf(place.file()) != null ? place : new Place(source.name(), 0, 0);
    }

    private String message(List<String> words) {
        StringJoiner message = new StringJoiner("\n");
        for (String line : words) {
            String shown = DECLARED.matcher(Handles.restore(line)).replaceAll(found -> {
                String where = describe(new Place(found.group(2), Integer.parseInt(found.group(1)), 0));
                return Matcher.quoteReplacement(where.isEmpty() ? "" : " (declared" + where + ")");
            });
            if (message.length() == 0 || !shown.contains("__gleba")) {
                message.add(shown.replace("__nv_bool", "bool"));
            }
        }
        String hint = source.hint(words.getFirst());
        return hint == null ? message.toString() : message.add(hint).toString();
    }

    private String describe(Place place) {
        Path path = pathOf(place.file());
        return path != null
                ? " at line " + place.line() + " of " + path
                : isUsers(place.file()) ? " at line " + place.line() : "";
    }

    private boolean isUsers(String file) {
        return source.isMain(file) || source.header(file) != null;
    }

    private @Nullable Path pathOf(String file) {
        if (isUsers(file)) {
            return source.header(file);
        }
        File onDisk = new File(file);
        return onDisk.isAbsolute() && onDisk.isFile() ? onDisk.toPath() : null;
    }
}
