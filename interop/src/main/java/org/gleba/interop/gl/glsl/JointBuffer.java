package org.gleba.interop.gl.glsl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.GlKernels;
import org.gleba.interop.gl.bindings.GlObjects;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Parameter;

/** Serves a kernel with more buffers than the driver can bind: for each launch, some are copied into one and back. */
final class JointBuffer {
    private static final long ALIGNMENT = 16;

    private final GlSession session;
    private final String kernel;
    private final List<Pointer> pointers = new ArrayList<>();

    /** {@code word} is where a launch has its handle, which its offset follows. */
    private record Pointer(int word, boolean joint, boolean written) {}

    private record Part(long start, long bytes) {}

    JointBuffer(GlSession session, Kernel kernel, Storage storage) {
        this.session = session;
        this.kernel = kernel.name();
        int word = 0;
        for (Parameter parameter : kernel.parameters()) {
            if (parameter instanceof Parameter.Pointer pointer) {
                boolean written = kernel.writes(pointer.memory()) || pointer.buffer() == Parameter.Pointer.FAULT_RECORD;
                pointers.add(new Pointer(word++, storage.isJoint(pointer.memory()), written));
            }
            word++;
        }
    }

    /** Points the words at the copies, and has the launch, which reads them, run in between. */
    void around(long[] words, Runnable launch) {
        session.run("launch a kernel", () -> {
            Map<Long, Part> parts = new HashMap<>();
            long bytes = layOut(words, parts);
            int joint = session.out(name -> GlObjects.glCreateBuffers(1, name));
            try {
                GlObjects.glNamedBufferStorage(joint, bytes, 0, 0);
                session.check("gather a kernel's buffers");
                parts.forEach((buffer, part) ->
                        GlObjects.glCopyNamedBufferSubData(buffer.intValue(), joint, 0, part.start(), part.bytes()));
                Map<Long, Part> written = redirect(words, parts, joint);
                launch.run();
                written.forEach((buffer, part) ->
                        GlObjects.glCopyNamedBufferSubData(joint, buffer.intValue(), part.start(), 0, part.bytes()));
            } finally {
                GlObjects.glDeleteBuffers(1, session.in(joint));
            }
        });
    }

    private long layOut(long[] words, Map<Long, Part> parts) {
        long end = 0;
        for (Pointer pointer : pointers) {
            long buffer = words[pointer.word()];
            if (pointer.joint() && !parts.containsKey(buffer)) {
                GlKernels.glGetNamedBufferParameteri64v(
                        (int) buffer, GlKernels.GL_BUFFER_SIZE, session.slots().set(0, 0));
                long bytes = session.slots().get(0);
                parts.put(buffer, new Part(end, bytes));
                end += Math.ceilDiv(bytes, ALIGNMENT) * ALIGNMENT;
            }
        }
        if (end > session.wideInteger(GlObjects.GL_MAX_SHADER_STORAGE_BLOCK_SIZE)) {
            throw new GlebaError(
                    ErrorKind.MEMORY,
                    "kernel " + kernel + " has more buffers than OpenGL can bind, and they are too large to be joined",
                    "pass fewer buffers, such as one of structs, or split the kernel");
        }
        return end;
    }

    /** Gives the parts that the kernel writes. A view with a binding of its own goes along with the rest of its buffer. */
    private Map<Long, Part> redirect(long[] words, Map<Long, Part> parts, int joint) {
        Map<Long, Part> written = new HashMap<>();
        for (Pointer pointer : pointers) {
            Part part = parts.get(words[pointer.word()]);
            if (part != null) {
                if (pointer.written()) {
                    written.put(words[pointer.word()], part);
                }
                words[pointer.word()] = joint;
                words[pointer.word() + 1] += part.start();
            }
        }
        return written;
    }
}
