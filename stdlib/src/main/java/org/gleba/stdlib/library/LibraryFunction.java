package org.gleba.stdlib.library;

import java.util.ArrayDeque;
import java.util.Deque;
import org.gleba.language.device.BufferValue;
import org.gleba.language.runtime.Closure;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.Lease;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Signature;
import org.jspecify.annotations.Nullable;

/** Makes a function of the library a built-in, which runs in the context of the first buffer among its arguments. */
final class LibraryFunction {
    private final Closure closure;
    private final Signature signature;

    LibraryFunction(Closure closure) {
        this.closure = closure;
        this.signature = closure.code().signature();
    }

    Builtin asFunction() {
        return new Builtin(signature, doc(), arguments -> run(frame(arguments, 0)), null).promising(Conduct.READS);
    }

    Builtin asMethod() {
        Builtin.Body body = arguments -> {
            @Nullable Object[] frame = frame(arguments, 1);
            frame[1] = arguments.self(BufferValue.class);
            return run(frame);
        };
        return new Builtin(signature.withoutFirst(), doc(), body, null).promising(Conduct.READS);
    }

    /** The closure's own arguments, with the first {@code skipped} parameters left open. */
    private @Nullable Object[] frame(Arguments arguments, int skipped) {
        @Nullable Object[] frame = new Object[1 + signature.parameterCount()];
        frame[0] = closure;
        for (int i = skipped; i < signature.parameterCount(); i++) {
            frame[1 + i] = arguments.given(i - skipped) ? arguments.plain(i - skipped) : null;
        }
        return frame;
    }

    private Object run(@Nullable Object[] frame) {
        BufferValue operand = firstBuffer(frame);
        Runnable leave = null;
        if (operand != null) {
            operand.buffer().requireOpen();
            leave = operand.session().enter(operand.stream());
        }
        // The library keeps no argument or result, so whatever its lists and closures hold need not count.
        for (int i = 0; i < frame.length; i++) {
            if (frame[i] instanceof BufferValue buffer) {
                frame[i] = buffer.borrowed();
            }
        }
        try {
            Object result = Lease.handOn(closure.code().root().getCallTarget().call(frame));
            return result instanceof BufferValue buffer ? buffer.recounted() : result;
        } finally {
            if (leave != null) {
                leave.run();
            }
        }
    }

    private static @Nullable BufferValue firstBuffer(@Nullable Object[] values) {
        for (Object value : values) {
            Object candidate = value instanceof ListValue list && list.size() > 0 ? list.get(0) : value;
            if (candidate instanceof BufferValue buffer) {
                return buffer;
            }
        }
        return null;
    }

    /** The comment straight above the function, as one paragraph. */
    private String doc() {
        Span span = closure.code().syntax().span();
        String text = span.source().text();
        Deque<String> lines = new ArrayDeque<>();
        int end = text.lastIndexOf('\n', span.start());
        while (end > 0) {
            int start = text.lastIndexOf('\n', end - 1) + 1;
            if (text.charAt(start) != '#') {
                break;
            }
            lines.addFirst(text.substring(start + 1, end).strip());
            end = start - 1;
        }
        return String.join(" ", lines);
    }
}
