package org.gleba.tck;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Applies as much of TextMate's rules as our grammar uses: the earliest match wins, and then the first listed. */
final class TextMate {
    private final JsonObject grammar;
    private final Map<String, Pattern> patterns = new HashMap<>();

    /** A rule that has begun, with the scopes of its two ends and of what lies between them. */
    private record Open(JsonObject rule, String edge, String inside) {}

    TextMate(JsonObject grammar) {
        this.grammar = grammar;
    }

    /** Each run of text that has a scope, followed by a space and its innermost scope. */
    List<String> colour(String text) {
        Deque<Open> stack = new ArrayDeque<>(List.of(new Open(grammar, "", "")));
        List<String> runs = new ArrayList<>();
        for (String line : text.lines().toList()) {
            String[] scopes = new String[line.length()];
            int at = 0;
            while (at >= 0) {
                at = step(line, at, stack, scopes);
            }
            addRuns(line, scopes, runs);
        }
        return runs;
    }

    /** Gives where to go on, or -1 at the end of the line. */
    private int step(String line, int at, Deque<Open> stack, String[] scopes) {
        Open open = stack.element();
        Arrays.fill(scopes, at, line.length(), open.inside());
        Matcher best = open.rule().has("end") ? find(open.rule(), "end", line, at) : null;
        JsonObject winner = null;
        for (JsonObject rule : rules(open.rule())) {
            Matcher found = find(rule, rule.has("match") ? "match" : "begin", line, at);
            if (found != null && (best == null || found.start() < best.start())) {
                best = found;
                winner = rule;
            }
        }
        if (best == null) {
            return -1;
        }
        if (winner == null) {
            paint(best, stack.pop().edge(), open.rule().getAsJsonObject("endCaptures"), scopes);
            return best.end();
        }
        String scope = text(winner, "name", open.inside());
        paint(best, scope, winner.getAsJsonObject(winner.has("match") ? "captures" : "beginCaptures"), scopes);
        if (winner.has("begin")) {
            stack.push(new Open(winner, scope, text(winner, "contentName", scope)));
        }
        return best.end();
    }

    private List<JsonObject> rules(JsonObject parent) {
        List<JsonObject> rules = new ArrayList<>();
        for (JsonElement element :
                parent.has("patterns") ? parent.getAsJsonArray("patterns") : List.<JsonElement>of()) {
            JsonObject rule = element.getAsJsonObject();
            if (rule.has("include")) {
                rule = grammar.getAsJsonObject("repository")
                        .getAsJsonObject(text(rule, "include", "").substring(1));
            }
            rules.addAll(rule.has("match") || rule.has("begin") ? List.of(rule) : rules(rule));
        }
        return rules;
    }

    private Matcher find(JsonObject rule, String key, String line, int at) {
        Matcher matcher =
                patterns.computeIfAbsent(text(rule, key, ""), Pattern::compile).matcher(line);
        return matcher.find(at) ? matcher : null;
    }

    private static void paint(Matcher match, String scope, JsonObject captures, String[] scopes) {
        Arrays.fill(scopes, match.start(), match.end(), scope);
        for (String key : captures == null ? List.<String>of() : captures.keySet()) {
            int group = Integer.parseInt(key);
            if (match.start(group) >= 0) {
                Arrays.fill(
                        scopes,
                        match.start(group),
                        match.end(group),
                        text(captures.getAsJsonObject(key), "name", scope));
            }
        }
    }

    private static void addRuns(String line, String[] scopes, List<String> runs) {
        int start = 0;
        for (int end = 1; end <= line.length(); end++) {
            if (end == line.length() || !scopes[end].equals(scopes[start])) {
                if (!scopes[start].isEmpty()) {
                    runs.add(line.substring(start, end) + " " + scopes[start].replace(".gleba", ""));
                }
                start = end;
            }
        }
    }

    private static String text(JsonObject rule, String key, String otherwise) {
        return rule.has(key) ? rule.get(key).getAsString() : otherwise;
    }
}
