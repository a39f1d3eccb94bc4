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
import org.gleba.language.values.Lease;
import org.gleba.language.values.Leased;
import org.gleba.language.values.ListValue;
import org.jspecify.annotations.Nullable;

/** Reads {@code receiver.name}: a member if there is one, and otherwise a method. */
@NodeChild(value = "receiver", type = ExpressionNode.class)
@ImportStatic(Access.class)
abstract class MemberNode extends ExpressionNode {
    final String name;
    private final boolean exposesMemory;

    MemberNode(Span span, String name) {
        super(span);
        this.name = name;
        this.exposesMemory = name.equals("address");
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
                return account(receiver, member);
            }
            if (method == null) {
                throw Access.noMember(receiver, name);
            }
            return new BoundMethod(receiver, method);
        } catch (RuntimeException | VirtualMachineError e) {
            throw fail(e);
        }
    }

    /** A method keeps its receiver's hold, which the call drops; a member is done with it. */
    private Object account(Object receiver, Object member) {
        if (!(receiver instanceof Leased)) {
            Lease.escape(member instanceof BoundMethod stored ? stored.self() : member);
        } else if (!exposesMemory) {
            Lease.hold(member);
            Lease.drop(receiver);
        }
        return member;
    }

    @Specialization(replaces = "ofKnownType")
    @TruffleBoundary
    Object ofAnyType(Object receiver) {
        return ofKnownType(receiver, receiver.getClass(), Access.method(receiver, name));
    }
}
