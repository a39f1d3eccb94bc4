package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.InstrumentableNode;
import com.oracle.truffle.api.instrumentation.ProbeNode;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.interop.NodeLibrary;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import java.util.Objects;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** A statement. Jumps travel as results rather than as exceptions, which are slow where there is no Graal compiler. */
@ExportLibrary(NodeLibrary.class)
abstract class StatementNode extends LocatedNode implements InstrumentableNode {
    static final Object BREAK = new Object();
    static final Object CONTINUE = new Object();

    /** Null for a node that tools do not see. */
    private @Nullable Site site;

    StatementNode(Span span) {
        super(span);
    }

    /** Null to go on with the next statement; otherwise {@link #BREAK}, {@link #CONTINUE} or the value to return. */
    abstract @Nullable Object run(VirtualFrame frame);

    /** Shows this node to tools. One that has several roles keeps the site of its first. */
    final Site tag(int role, Site where) {
        if (site == null) {
            site = where;
        }
        return site.add(role);
    }

    final Site toolSite() {
        return Objects.requireNonNull(site);
    }

    @Override
    Span extent() {
        return site == null ? span : site.extent;
    }

    @Override
    public final boolean isInstrumentable() {
        return site != null;
    }

    @Override
    public final boolean hasTag(Class<? extends Tag> tag) {
        return site != null && site.hasTag(tag);
    }

    @Override
    public WrapperNode createWrapper(ProbeNode probe) {
        return new Probed.Statement(this, probe);
    }

    @Override
    public final @Nullable Object getNodeObject() {
        return site == null || site.variables().isEmpty() ? null : new VariableNames(site);
    }

    @ExportMessage
    final boolean hasScope(@Nullable Frame frame) {
        return site != null;
    }

    @ExportMessage
    final Object getScope(@Nullable Frame frame, boolean nodeEnter) throws UnsupportedMessageException {
        if (site == null) {
            throw UnsupportedMessageException.create();
        }
        return ToolScope.at(this, frame == null ? null : frame.materialize(), nodeEnter);
    }

    @ExportMessage
    final boolean hasRootInstance(@Nullable Frame frame) {
        return frame != null && frame.getArguments().length > 0;
    }

    /** The function that is running. */
    @ExportMessage
    final Object getRootInstance(@Nullable Frame frame) throws UnsupportedMessageException {
        if (frame == null || !hasRootInstance(frame)) {
            throw UnsupportedMessageException.create();
        }
        return frame.getArguments()[0];
    }
}
