package org.gleba.interop.opencl;

import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicLong;
import org.gleba.interop.backend.DeviceInfo;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.backend.OpenGlContext;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Target;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.jspecify.annotations.Nullable;

/** One OpenCL device. */
final class OpenClDevice implements DriverDevice {
    private static final long NVIDIA = 0x10de;

    private final long platform;
    private final long handle;
    private final boolean pocl;
    private final boolean takesSignals;
    private final Info query;
    private final boolean nvidia;
    private final DeviceInfo info;
    private final AtomicLong allocated = new AtomicLong();

    OpenClDevice(long platform, long handle, boolean pocl, boolean takesSignals) {
        this.platform = platform;
        this.handle = handle;
        this.pocl = pocl;
        this.takesSignals = takesSignals;
        query = Info.device(handle);
        nvidia = query.number(OpenCl.CL_DEVICE_VENDOR_ID) == NVIDIA
                && Info.platform(platform).text(OpenCl.CL_PLATFORM_NAME).startsWith("NVIDIA");
        info = describe();
    }

    long platform() {
        return platform;
    }

    long handle() {
        return handle;
    }

    /** Whether a build may still replace the JVM's signal handlers. */
    boolean takesSignals() {
        return takesSignals;
    }

    boolean isPocl() {
        return pocl;
    }

    boolean isNvidia() {
        return nvidia;
    }

    /** The bytes that all of the process's contexts hold on the device. */
    AtomicLong allocated() {
        return allocated;
    }

    /** The device and its driver, for the disk cache. */
    String identity() {
        return info.name() + " " + info.attributes();
    }

    /** Warnings are off because some drivers print them, and they would be about code that the user never wrote. */
    String buildOptions() {
        long abilities = query.number(OpenCl.CL_DEVICE_SINGLE_FP_CONFIG);
        return (abilities & OpenCl.CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) == 0
                ? "-w"
                : "-w -cl-fp32-correctly-rounded-divide-sqrt";
    }

    @Override
    public DeviceInfo info() {
        return info;
    }

    @Override
    public Map<String, Object> details() {
        return OpenClDetails.of(query);
    }

    /** OpenCL has no context that a process shares, so the primary one is like any other. */
    @Override
    public DriverContext open(boolean primary) {
        return new OpenClContext(this, null);
    }

    boolean lists(String extension) {
        return (" " + query.text(OpenCl.CL_DEVICE_EXTENSIONS) + " ").contains(" " + extension + " ");
    }

    @Override
    public boolean opensBesideOpenGl() {
        return lists("cl_khr_gl_sharing");
    }

    @Override
    public @Nullable DriverContext openBeside(OpenGlContext gl) {
        try {
            return new OpenClContext(this, gl);
        } catch (GlebaError _) {
            // As when another vendor's driver draws. A plain context then copies.
            return null;
        }
    }

    private DeviceInfo describe() {
        long type = query.number(OpenCl.CL_DEVICE_TYPE);
        String extensions = query.text(OpenCl.CL_DEVICE_EXTENSIONS);
        // Some of NVIDIA's drivers have 64-bit atomics without listing them.
        boolean atomics64 = nvidia
                || (extensions.contains("cl_khr_int64_base_atomics")
                        && extensions.contains("cl_khr_int64_extended_atomics"));
        Target target = new Target(
                extensions.contains("cl_khr_fp64"),
                atomics64,
                0,
                (type & OpenCl.CL_DEVICE_TYPE_CPU) != 0,
                toInt(query.number(OpenCl.CL_DEVICE_MAX_WORK_GROUP_SIZE)),
                toInt(query.number(OpenCl.CL_DEVICE_LOCAL_MEM_SIZE)));
        return new DeviceInfo(
                query.text(OpenCl.CL_DEVICE_NAME),
                (type & OpenCl.CL_DEVICE_TYPE_GPU) != 0,
                query.number(OpenCl.CL_DEVICE_GLOBAL_MEM_SIZE),
                query.number(OpenCl.CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                toInt(query.number(OpenCl.CL_DEVICE_MAX_COMPUTE_UNITS)),
                maxBlockShape(),
                target,
                attributes());
    }

    private List<Integer> maxBlockShape() {
        try (Arena arena = Arena.ofConfined()) {
            long[] sizes = query.bytes(OpenCl.CL_DEVICE_MAX_WORK_ITEM_SIZES, arena)
                    .asSlice(0, 3 * Long.BYTES)
                    .toArray(ValueLayout.JAVA_LONG);
            return List.of(toInt(sizes[0]), toInt(sizes[1]), toInt(sizes[2]));
        }
    }

    private SequencedMap<String, Object> attributes() {
        SequencedMap<String, Object> attributes = new LinkedHashMap<>();
        attributes.put("vendor", query.text(OpenCl.CL_DEVICE_VENDOR));
        attributes.put("platform", Info.platform(platform).text(OpenCl.CL_PLATFORM_NAME));
        attributes.put("platform_version", Info.platform(platform).text(OpenCl.CL_PLATFORM_VERSION));
        attributes.put("opencl_version", query.text(OpenCl.CL_DEVICE_VERSION));
        attributes.put("driver_version", query.text(OpenCl.CL_DRIVER_VERSION));
        return Collections.unmodifiableSequencedMap(attributes);
    }

    private static int toInt(long value) {
        return Math.clamp(value, 0, Integer.MAX_VALUE);
    }
}
