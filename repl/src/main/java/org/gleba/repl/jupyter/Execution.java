package org.gleba.repl.jupyter;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gleba.repl.magic.Cell;
import org.gleba.repl.magic.Magics;
import org.gleba.repl.session.Failure;
import org.gleba.repl.session.Language;
import org.gleba.repl.session.Outcome;
import org.gleba.repl.session.Session;
import org.gleba.repl.session.SessionException;
import org.gleba.stdlib.display.Displays;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Runs cells, counts them, and publishes their results. */
final class Execution {
    private static final String PLAIN = "text/plain";

    private final Session session;
    private final Broadcast broadcast;
    private final History history;
    private int count;

    /** @param stopsQueue whether the cells that wait behind this one are to be given up */
    record Reply(Map<String, ?> content, boolean stopsQueue) {}

    Execution(Session session, Broadcast broadcast, History history) {
        this.session = session;
        this.broadcast = broadcast;
        this.history = history;
        session.onStart(context -> Displays.attach(context, new CellScreen(broadcast)));
    }

    static Map<String, Object> error(String name, String message, String report) {
        return Map.of("status", "error", "ename", name, "evalue", message, "traceback", List.of(report.split("\n")));
    }

    /** A reply to a cell that was not run. */
    Map<String, ?> counted(Map<String, ?> content) {
        Map<String, Object> reply = new HashMap<>(content);
        reply.put("execution_count", count);
        return reply;
    }

    Reply execute(Request request) {
        Fields content = request.content();
        String code = content.text("code");
        boolean silent = content.flag("silent", false);
        boolean stored = content.flag("store_history", true) && !silent;
        boolean stopOnError = content.flag("stop_on_error", true) && !silent;
        Fields expressions = content.object("user_expressions");
        if (stored) {
            count++;
        }
        broadcast.startCell(request, silent);
        broadcast.output("execute_input", Map.of("code", code, "execution_count", count));

        Outcome outcome = Magics.run(session, stored ? "In[" + count + "]" : "<cell>", code, null);
        Failure failure = outcome.failure();
        Value value = outcome.value();
        String result = null;
        if (value != null && !silent) {
            try {
                result = publishResult(value, Cell.of(code).language());
            } catch (SessionException unreadable) {
                failure = unreadable.failure();
            }
        }
        if (stored) {
            history.add(count, code, result);
        }
        if (failure == null) {
            return new Reply(
                    counted(Map.of("status", "ok", "payload", List.of(), "user_expressions", evaluate(expressions))),
                    false);
        }
        Map<String, Object> output = new HashMap<>(error(failure));
        output.remove("status");
        broadcast.output("error", output);
        return new Reply(counted(error(failure)), stopOnError);
    }

    /** Gives its plain text. */
    private @Nullable String publishResult(Value value, @Nullable Language language) {
        Map<String, String> data = language == null || language == Language.GLEBA || session.isGlebas(value)
                ? session.call(context -> Displays.of(context, value).bundle())
                : Map.of(PLAIN, session.describe(value));
        broadcast.output("execute_result", Map.of("execution_count", count, "data", data, "metadata", Map.of()));
        return data.get(PLAIN);
    }

    private Map<String, ?> evaluate(Fields expressions) {
        Map<String, Object> results = new LinkedHashMap<>();
        for (String name : expressions.json().keySet()) {
            Source source = Source.newBuilder(Language.GLEBA.id(), expressions.text(name), "<expression>")
                    .buildLiteral();
            try {
                Map<String, String> data = session.call(
                        context -> Displays.of(context, context.eval(source)).bundle());
                results.put(name, Map.of("status", "ok", "data", data, "metadata", Map.of()));
            } catch (SessionException failed) {
                results.put(name, error(failed.failure()));
            }
        }
        return results;
    }

    private static Map<String, Object> error(Failure failure) {
        return error(failure.kind(), failure.message(), failure.report());
    }
}
