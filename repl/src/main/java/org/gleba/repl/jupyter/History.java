package org.gleba.repl.jupyter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The cells that this kernel has run. */
final class History {
    private static final int SESSION = 1;

    private record Entry(int line, String code, @Nullable String result) {}

    private final List<Entry> entries = new ArrayList<>();

    void add(int line, String code, @Nullable String result) {
        entries.add(new Entry(line, code, result));
    }

    Map<String, ?> answer(Fields request) {
        boolean withOutput = request.flag("output", false);
        List<List<Object>> rows = new ArrayList<>();
        for (Entry entry : select(request)) {
            rows.add(List.of(
                    SESSION, entry.line(), withOutput ? Arrays.asList(entry.code(), entry.result()) : entry.code()));
        }
        return Map.of("status", "ok", "history", rows);
    }

    private List<Entry> select(Fields request) {
        return switch (request.text("hist_access_type")) {
            case "tail" -> last(entries, request);
            case "range" -> range(request);
            case "search" -> last(search(request.text("pattern", "*"), request.flag("unique", false)), request);
            default -> throw new BadMessage("its 'hist_access_type' is not tail, range or search");
        };
    }

    private static List<Entry> last(List<Entry> all, Fields request) {
        return all.subList(all.size() - Math.clamp(request.number("n", all.size()), 0, all.size()), all.size());
    }

    private List<Entry> range(Fields request) {
        int session = request.number("session", 0);
        int start = request.number("start", 0);
        int stop = request.number("stop", Integer.MAX_VALUE);
        if (session != 0 && session != SESSION) {
            return List.of();
        }
        return entries.stream()
                .filter(entry -> entry.line() >= start && entry.line() < stop)
                .toList();
    }

    private List<Entry> search(String pattern, boolean unique) {
        int[] glob = pattern.codePoints().toArray();
        Set<String> seen = new HashSet<>();
        return entries.reversed().stream()
                .filter(entry -> matches(glob, entry.code().codePoints().toArray()))
                .filter(entry -> !unique || seen.add(entry.code()))
                .toList()
                .reversed();
    }

    /** Goes back only to the latest star. A regular expression would try every star, in exponential time. */
    private static boolean matches(int[] glob, int[] text) {
        int inGlob = 0;
        int inText = 0;
        int afterStar = -1;
        int starEnd = 0;
        while (inText < text.length) {
            if (inGlob < glob.length && glob[inGlob] == '*') {
                afterStar = ++inGlob;
                starEnd = inText;
            } else if (inGlob < glob.length && (glob[inGlob] == '?' || glob[inGlob] == text[inText])) {
                inGlob++;
                inText++;
            } else if (afterStar >= 0) {
                inGlob = afterStar;
                inText = ++starEnd;
            } else {
                return false;
            }
        }
        return Arrays.stream(glob, inGlob, glob.length).allMatch(symbol -> symbol == '*');
    }
}
