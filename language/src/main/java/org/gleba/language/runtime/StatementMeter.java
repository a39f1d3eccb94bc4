package org.gleba.language.runtime;

import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.GenerateWrapper;
import com.oracle.truffle.api.instrumentation.InstrumentableNode;
import com.oracle.truffle.api.instrumentation.ProbeNode;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import org.gleba.language.values.Nil;

/**
 * An empty statement of a source, by which work that has no statements counts against a statement limit. It is internal
 * and lies past the last line, so debuggers and profilers pass it by.
 */
final class StatementMeter extends RootNode {
    private final SourceSection section;

    @Child
    private Statement statement = new Statement();

    StatementMeter(TruffleLanguage<?> language, Source source) {
        super(language);
        // The search for a breakpoint's nearest statement fails on a section that is unavailable.
        section = source.createSection(source.getLength(), 0);
    }

    /** Truffle does not tell a language of a limit, but wraps the statements that it counts when their root first runs. */
    boolean isCounted() {
        getCallTarget().call(false);
        return statement instanceof InstrumentableNode.WrapperNode;
    }

    void count() {
        getCallTarget().call(true);
    }

    @Override
    public Object execute(VirtualFrame frame) {
        if ((Boolean) frame.getArguments()[0]) {
            statement.execute(frame);
        }
        return Nil.VALUE;
    }

    @Override
    public SourceSection getSourceSection() {
        return section;
    }

    @Override
    public String getName() {
        return "<runtime>";
    }

    @Override
    public boolean isInternal() {
        return true;
    }

    @GenerateWrapper
    static class Statement extends Node implements InstrumentableNode {
        void execute(VirtualFrame frame) {}

        @Override
        public boolean isInstrumentable() {
            return true;
        }

        @Override
        public WrapperNode createWrapper(ProbeNode probe) {
            return new StatementWrapper(this, probe);
        }

        @Override
        public boolean hasTag(Class<? extends Tag> tag) {
            return tag == StandardTags.StatementTag.class;
        }

        @Override
        public SourceSection getSourceSection() {
            return getRootNode().getSourceSection();
        }
    }
}
