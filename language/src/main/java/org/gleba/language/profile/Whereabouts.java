package org.gleba.language.profile;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleLanguage.Env;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.EventBinding;
import com.oracle.truffle.api.instrumentation.EventContext;
import com.oracle.truffle.api.instrumentation.ExecutionEventNode;
import com.oracle.truffle.api.instrumentation.Instrumenter;
import com.oracle.truffle.api.instrumentation.SourceSectionFilter;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gleba.interop.ir.template.Reducer;
import org.jspecify.annotations.Nullable;

/** Knows, while it is open, which statement each thread is running, in Gleba or in a host language. */
final class Whereabouts implements AutoCloseable {
    private static final int LONGEST_CODE = 48;
    /** What the kernels of array expressions are called, before the name of any reduction. */
    private static final String FUSED = "elementwise";

    private static final List<String> REDUCTIONS = Arrays.stream(Reducer.values())
            .map(reducer -> FUSED + "_" + reducer.label())
            .toList();

    /** The statements that have been entered and not left, outermost first. */
    @SuppressWarnings("ThreadLocalUsage") // Each profile has stacks of its own, which go with it.
    private final ThreadLocal<List<Follower>> stacks = ThreadLocal.withInitial(ArrayList::new);

    private final EventBinding<?> binding;

    /** What a person would call an operation, and the line that asked for it. */
    record Label(String name, Line line) {}

    /** A script's statement with the start of its text, or else one of the library's with its function's name. */
    private record Step(@Nullable Line line, String text) {}

    Whereabouts(Env env) {
        SourceSectionFilter statements = SourceSectionFilter.newBuilder()
                .tagIs(StandardTags.StatementTag.class)
                .sourceIs(source -> source.getLanguage().equals("gleba") || isUsers(source))
                .build();
        binding = env.lookup(env.getInstruments().get(LineWatch.ID), Instrumenter.class)
                .attachExecutionEventFactory(statements, event -> new Follower(stepOf(event)));
    }

    /** The Python and JS layers are named so. */
    private static boolean isUsers(Source source) {
        return !source.isInternal() && !source.getName().startsWith("<gleba");
    }

    private static Step stepOf(EventContext event) {
        SourceSection section = event.getInstrumentedSourceSection();
        if (!isUsers(section.getSource())) {
            return new Step(null, event.getInstrumentedNode().getRootNode().getName());
        }
        return new Step(new Line(section.getSource().getName(), section.getStartLine()), codeOf(section));
    }

    private static String codeOf(SourceSection section) {
        CharSequence text = section.getCharacters();
        String start = text.subSequence(0, Math.min(text.length(), 8 * LONGEST_CODE))
                .toString()
                .replaceAll("[\\s\\p{Cc}]+", " ")
                .strip();
        return start.codePointCount(0, start.length()) <= LONGEST_CODE
                ? start
                : start.substring(0, start.offsetByCodePoints(0, LONGEST_CODE)) + "...";
    }

    /** For the operation that this thread is about to queue. */
    Label label(String name) {
        List<Follower> stack = stacks.get();
        Line line = Line.NONE;
        String function = "";
        String code = "";
        for (int i = stack.size() - 1; i >= 0 && line == Line.NONE; i--) {
            Step step = stack.get(i).step;
            if (step.line() == null) {
                function = step.text();
            } else {
                line = step.line();
                code = step.text();
            }
        }
        if (!function.isEmpty()) {
            return new Label(function.equals(name) ? name : function + ": " + name, line);
        }
        boolean fused = name.equals(FUSED) || REDUCTIONS.contains(name);
        if (fused && !code.isEmpty()) {
            String reduction = name.equals(FUSED) ? "" : name.substring(FUSED.length() + 1) + ": ";
            return new Label(reduction + code, line);
        }
        return new Label(name, line);
    }

    /** The label as one line of text. */
    String describe(String name) {
        Label label = label(name);
        return label.line().number() == 0
                ? label.name()
                : label.name() + " (" + label.line().place() + ")";
    }

    @Override
    public void close() {
        binding.dispose();
        stacks.remove();
    }

    private final class Follower extends ExecutionEventNode {
        private final Step step;

        Follower(Step step) {
            this.step = step;
        }

        @Override
        protected void onEnter(VirtualFrame frame) {
            enter();
        }

        @Override
        protected void onReturnValue(VirtualFrame frame, Object result) {
            leave();
        }

        @Override
        protected void onReturnExceptional(VirtualFrame frame, Throwable exception) {
            leave();
        }

        @TruffleBoundary
        private void enter() {
            stacks.get().add(this);
        }

        /** A statement may have begun before the profile did, and an overflow may have cut an inner one's end short. */
        @TruffleBoundary
        private void leave() {
            List<Follower> stack = stacks.get();
            int place = stack.lastIndexOf(this);
            while (place >= 0 && stack.size() > place) {
                stack.removeLast();
            }
        }
    }
}
