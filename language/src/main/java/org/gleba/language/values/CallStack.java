package org.gleba.language.values;

import java.util.ArrayList;
import java.util.List;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** The calls that an error has left, innermost first. Repeats are folded, and the middle of a long one is dropped. */
final class CallStack {
    private static final int KEPT_AT_EACH_END = 10;

    private final List<Call> calls = new ArrayList<>();
    private long dropped;

    private record Call(Span span, String function, long times) {}

    void add(Span span, String function) {
        if (!calls.isEmpty() && calls.getLast().span == span) {
            calls.set(calls.size() - 1, new Call(span, function, calls.getLast().times + 1));
            return;
        }
        if (calls.size() == 2 * KEPT_AT_EACH_END) {
            dropped += calls.remove(KEPT_AT_EACH_END).times;
        }
        calls.add(new Call(span, function, 1));
    }

    void addAll(CallStack other) {
        calls.addAll(other.calls);
        dropped += other.dropped;
    }

    boolean isEmpty() {
        return calls.isEmpty();
    }

    /** Adds nothing if the stack would only repeat the error's place. */
    void appendTo(StringBuilder out, @Nullable Span place) {
        if (calls.size() == 1
                && calls.getFirst().span == place
                && calls.getFirst().function.isEmpty()) {
            return;
        }
        for (int i = 0; i < calls.size(); i++) {
            if (i == KEPT_AT_EACH_END && dropped > 0) {
                out.append("\n  ... ").append(Errors.count(dropped, "more call"));
            }
            Call call = calls.get(i);
            String where = Places.label(call.span);
            out.append("\n  at ").append(call.function.isEmpty() ? where : call.function + " (" + where + ")");
            if (call.times > 1) {
                out.append(", ").append(call.times).append(" times");
            }
        }
    }
}
