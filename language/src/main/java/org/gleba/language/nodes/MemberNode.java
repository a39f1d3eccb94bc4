package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Cached;
import com.oracle.truffle.api.dsl.ImportStatic;
import com.oracle.truffle.api.dsl.NodeChild;
import com.oracle.truffle.api.dsl.Specialization;
import org.gleba.language.builtins.Access;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.BoundMethod;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.ListValue;
import org.jspecify.annotations.Nullable;

/** Reads {@code receiver.name}: a member if there is one, and otherwise a method. */
@NodeChild(value = "receiver", type = ExpressionNode.class)
@ImportStatic(Access.class)
abstract class MemberNode extends ExpressionNode {
    final String name;

    MemberNode(Span span, String name) {
        super(span);
        this.name = name;
    }

    abstract Object executeOn(Object receiver);

    @Specialization(guards = "receiver.getClass() == type", limit = "4")
    Object ofKnownType(
            Object receiver,
            @Cached("receiver.getClass()") Class<?> type,
            @Cached("method(receiver, name)") @Nullable Builtin method) {
        try {
            Object member = type == ListValue.class || type == String.class ? null : Access.member(receiver, name);
            if (member != null) {
                return member;
            }
            if (method == null) {
                throw Access.noMember(receiver, name);
            }
            return new BoundMethod(receiver, method);
        } catch (RuntimeException | VirtualMachineError e) {
            throw fail(e);
        }
    }

    @Specialization(replaces = "ofKnownType")
    @TruffleBoundary
    Object ofAnyType(Object receiver) {
        return ofKnownType(receiver, receiver.getClass(), Access.method(receiver, name));
    }
}
