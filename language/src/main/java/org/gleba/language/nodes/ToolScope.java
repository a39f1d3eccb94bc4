package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.frame.MaterializedFrame;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.interop.UnknownIdentifierException;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.SourceSection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gleba.language.runtime.Globals;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.LanguageClass;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Nil;
import org.jspecify.annotations.Nullable;

/**
 * The variables of a block, a function or a file, for a debugger. As Truffle wants it, a scope's members end with
 * those of its parent, hidden ones too, and a name means the nearest.
 */
@ExportLibrary(InteropLibrary.class)
final class ToolScope implements TruffleObject {
    private final String label;
    private final Map<String, Member> own = new LinkedHashMap<>();
    private final @Nullable ToolScope parent;

    /** A debugger knows a function's scope by its having the function's section. */
    private final @Nullable SourceSection section;

    private interface Member {
        @Nullable
        Object read();

        boolean isWritable();

        void write(Object value);
    }

    private ToolScope(String label, @Nullable SourceSection section, @Nullable ToolScope parent) {
        this.label = label;
        this.section = section;
        this.parent = parent;
    }

    /** Without a frame there are only the names. */
    @TruffleBoundary
    static ToolScope at(StatementNode node, @Nullable MaterializedFrame frame, boolean before) {
        Site site = node.toolSite();
        RootNode root = node.getRootNode();
        List<VisibleBlock> blocks = VisibleBlock.around(site, before);
        boolean inFunction = blocks.stream().anyMatch(block -> block.kind() == VisibleBlock.Kind.FUNCTION);
        ToolScope scope = new ToolScope("top level", inFunction ? null : root.getSourceSection(), null);
        Globals globals = site.scope.globals();
        for (String name : globals.memberNames()) {
            scope.own.put(name, new TopLevel(globals, name));
        }
        for (VisibleBlock block : blocks.reversed()) {
            scope = switch (block.kind()) {
                case BLOCK -> new ToolScope("block", null, scope);
                case FUNCTION -> new ToolScope(root.getName(), root.getSourceSection(), scope);
                case CAPTURED -> new ToolScope("captured", null, scope);
            };
            for (FrameVariable variable : block.variables()) {
                Member member = new InFrame(variable, frame);
                if (member.read() != null) {
                    scope.own.put(variable.local().name(), member);
                }
            }
        }
        return scope;
    }

    private record TopLevel(Globals globals, String name) implements Member {
        @Override
        public @Nullable Object read() {
            return globals.member(name);
        }

        @Override
        public boolean isWritable() {
            return globals.global(name).isVariable();
        }

        @Override
        public void write(Object value) {
            globals.setMember(name, value);
        }
    }

    private record InFrame(FrameVariable variable, @Nullable MaterializedFrame frame) implements Member {
        @Override
        public @Nullable Object read() {
            return frame == null ? Nil.VALUE : variable.read(frame);
        }

        @Override
        public boolean isWritable() {
            return frame != null && variable.isWritable(frame);
        }

        @Override
        public void write(Object value) {
            if (frame != null) {
                variable.write(frame, value);
            }
        }
    }

    private @Nullable Member find(String name) {
        Member member = own.get(name);
        return member != null || parent == null ? member : parent.find(name);
    }

    @ExportMessage(name = "isScope")
    @ExportMessage(name = "hasMembers")
    @ExportMessage(name = "hasLanguage")
    boolean isScope() {
        return true;
    }

    @ExportMessage
    Class<? extends TruffleLanguage<?>> getLanguage() {
        return LanguageClass.VALUE;
    }

    @ExportMessage
    Object toDisplayString(boolean allowSideEffects) {
        return label;
    }

    @ExportMessage
    boolean hasScopeParent() {
        return parent != null;
    }

    @ExportMessage
    Object getScopeParent() throws UnsupportedMessageException {
        if (parent == null) {
            throw UnsupportedMessageException.create();
        }
        return parent;
    }

    @ExportMessage
    boolean hasSourceLocation() {
        return section != null;
    }

    @ExportMessage
    SourceSection getSourceLocation() throws UnsupportedMessageException {
        if (section == null) {
            throw UnsupportedMessageException.create();
        }
        return section;
    }

    @ExportMessage
    @TruffleBoundary
    Object getMembers(boolean includeInternal) {
        List<String> names = new ArrayList<>();
        for (ToolScope scope = this; scope != null; scope = scope.parent) {
            names.addAll(scope.own.keySet());
        }
        return ListValue.copyOf(names);
    }

    @ExportMessage
    @TruffleBoundary
    boolean isMemberReadable(String name) {
        return find(name) != null;
    }

    @ExportMessage
    @TruffleBoundary
    boolean isMemberModifiable(String name) {
        Member member = find(name);
        return member != null && member.isWritable();
    }

    @ExportMessage
    boolean isMemberInsertable(String name) {
        return false;
    }

    @ExportMessage
    @TruffleBoundary
    Object readMember(String name) throws UnknownIdentifierException {
        Member member = find(name);
        Object value = member == null ? null : member.read();
        if (value == null) {
            throw UnknownIdentifierException.create(name);
        }
        return value;
    }

    @ExportMessage
    @TruffleBoundary
    void writeMember(String name, Object value) throws UnknownIdentifierException {
        Member member = find(name);
        if (member == null || !member.isWritable()) {
            throw UnknownIdentifierException.create(name);
        }
        member.write(Foreign.adopt(value));
    }
}
