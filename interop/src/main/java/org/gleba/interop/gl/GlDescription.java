package org.gleba.interop.gl;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeSet;
import org.gleba.interop.backend.Attribute;
import org.gleba.interop.backend.DeviceInfo;
import org.gleba.interop.backend.Identities;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.gl.bindings.GlObjects;
import org.gleba.interop.gl.glsl.GlslFeatures;
import org.gleba.interop.ir.Target;
import org.gleba.interop.loader.MachineMemory;

/** What a context tells of its device. */
final class GlDescription {
    static final String MEMORY_INFO = "GL_NVX_gpu_memory_info";
    static final long KIB = 1024;

    private static final List<String> SOFTWARE = List.of("llvmpipe", "softpipe", "SwiftShader");
    /** OpenGL has no common way to count a GPU's cores. This is a middling GPU's count. */
    private static final int USUAL_COMPUTE_UNITS = 32;

    private GlDescription() {}

    static DeviceInfo info(GlSession session) {
        String name = session.string(Gl.GL_RENDERER);
        boolean gpu = !isSoftware(name);
        Target target = GlslFeatures.of(session)
                .target(
                        session.integer(GlObjects.GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS),
                        session.integer(GlObjects.GL_MAX_COMPUTE_SHARED_MEMORY_SIZE));
        long memory = memory(session);
        // A kernel binds the whole of each buffer.
        long largest = Math.min(memory, session.wideInteger(GlObjects.GL_MAX_SHADER_STORAGE_BLOCK_SIZE));
        List<Integer> blockShape = new ArrayList<>();
        for (int axis = 0; axis < 3; axis++) {
            blockShape.add(session.integer(GlObjects.GL_MAX_COMPUTE_WORK_GROUP_SIZE, axis));
        }
        return new DeviceInfo(
                name,
                gpu,
                memory,
                largest & -GlBuffers.GRAIN,
                computeUnits(session, gpu),
                List.copyOf(blockShape),
                target,
                attributes(session, target));
    }

    private static boolean isSoftware(String renderer) {
        for (String name : SOFTWARE) {
            if (renderer.contains(name)) {
                return true;
            }
        }
        return false;
    }

    /** A device that does not tell has no memory of its own. */
    private static long memory(GlSession session) {
        return session.has(MEMORY_INFO)
                ? KIB * session.integer(GlObjects.GL_GPU_MEMORY_INFO_TOTAL_AVAILABLE_MEMORY_NVX)
                : MachineMemory.bytes();
    }

    private static int computeUnits(GlSession session, boolean gpu) {
        if (session.has("GL_NV_shader_thread_group")) {
            return session.integer(GlObjects.GL_SM_COUNT_NV);
        }
        return gpu ? USUAL_COMPUTE_UNITS : Runtime.getRuntime().availableProcessors();
    }

    private static SequencedMap<String, Object> attributes(GlSession session, Target target) {
        SequencedMap<String, Object> attributes = new LinkedHashMap<>();
        attributes.put("vendor", session.string(Gl.GL_VENDOR));
        attributes.put("opengl_version", session.string(Gl.GL_VERSION));
        attributes.put("glsl_version", session.string(Gl.GL_SHADING_LANGUAGE_VERSION));
        if (target.loopLimit() > 0) {
            attributes.put("loop_limit", (long) target.loopLimit());
        }
        return Collections.unmodifiableSequencedMap(attributes);
    }

    /** Inside the session's work. */
    static Map<String, Object> details(GlSession session) {
        Map<String, Object> details = new LinkedHashMap<>();
        if (session.has("GL_EXT_memory_object") && !isSoftware(session.string(Gl.GL_RENDERER))) {
            MemorySegment uuid = session.scratch(Identities.UUID_BYTES);
            GlObjects.glGetUnsignedBytei_vEXT(GlObjects.GL_DEVICE_UUID_EXT, 0, uuid.address());
            details.put(Identities.UNIQUE_ID, Identities.uuid(uuid));
        }
        details.put("paths", session.has("GL_NV_path_rendering"));
        for (Attribute attribute : Attribute.tableOf("gl")) {
            details.put(attribute.name(), session.wideInteger(attribute.code()));
        }
        details.put("extensions", String.join(" ", new TreeSet<>(session.extensions())));
        return details;
    }
}
