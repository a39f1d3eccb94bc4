package org.gleba.interop.opencl;

import java.util.Set;
import java.util.StringJoiner;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.foreign.ForeignParameter;
import org.gleba.interop.foreign.ForeignType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.opencl.KernelInfo.Argument;
import org.gleba.interop.opencl.bindings.OpenClModules;
import org.jspecify.annotations.Nullable;

/** Turns argument info into parameters, with the help of what probes have found. */
final class Signatures {
    /** PoCL renames OpenCL's functions by macros, and with them whatever else has such a name. */
    private static final String RENAMED = "_cl_";

    private static final Set<String> QUALIFIERS = Set.of(
            "const",
            "volatile",
            "restrict",
            "__global",
            "__local",
            "__constant",
            "__private",
            "__generic",
            "__read_only",
            "__write_only",
            "__read_write");
    private static final Set<String> UNSUPPORTED = Set.of(
            "image1d_array_t",
            "image1d_buffer_t",
            "image2d_array_t",
            "image2d_depth_t",
            "image2d_array_depth_t",
            "image2d_msaa_t",
            "image2d_array_msaa_t",
            "image2d_msaa_depth_t",
            "image2d_array_msaa_depth_t",
            "queue_t",
            "clk_event_t",
            "reserve_id_t");

    private final TypeTable types;
    private final boolean renames;

    Signatures(TypeTable types, boolean renames) {
        this.types = types;
        this.renames = renames;
    }

    /** A name as the user wrote it. */
    String written(String name) {
        return renames && name.startsWith(RENAMED) ? name.substring(RENAMED.length()) : name;
    }

    /** The argument's type, or what it points to, without qualifiers or array bounds. */
    String typeName(Argument argument) {
        String type = argument.type();
        int end = 0;
        while (end < type.length() && type.charAt(end) != '*' && type.charAt(end) != '[') {
            end++;
        }
        StringJoiner name = new StringJoiner(" ");
        for (String word : type.substring(0, end).split(" ", -1)) {
            if (!word.isEmpty() && !QUALIFIERS.contains(word)) {
                name.add(written(word));
            }
        }
        return name.toString();
    }

    /** Whether a probe could tell more. */
    boolean isOpen(Argument argument) {
        String name = types.canonical(typeName(argument));
        return !isPipe(argument)
                && !name.equals(BuiltInTypes.VOID)
                && !name.equals(BuiltInTypes.SAMPLER)
                && !BuiltInTypes.IMAGES.contains(name)
                && !UNSUPPORTED.contains(name)
                && element(argument) == null;
    }

    static boolean isImage(Argument argument) {
        return argument.access() != OpenClModules.CL_KERNEL_ARG_ACCESS_NONE
                && !argument.type().contains("*")
                && argument.space() != OpenClModules.CL_KERNEL_ARG_ADDRESS_PRIVATE;
    }

    static String access(Argument image) {
        return switch (image.access()) {
            case OpenClModules.CL_KERNEL_ARG_ACCESS_WRITE_ONLY -> "__write_only";
            case OpenClModules.CL_KERNEL_ARG_ACCESS_READ_WRITE -> "__read_write";
            default -> "__read_only";
        };
    }

    ForeignParameter parameter(Argument argument) {
        return new ForeignParameter(argument.name().isEmpty() ? null : written(argument.name()), type(argument));
    }

    /** How another kernel declares a parameter that it hands on as this argument. */
    String spelling(Argument argument) {
        return switch (type(argument)) {
            case ForeignType.Pointer pointer -> pointer.constant() ? "__constant void *" : "__global void *";
            case ForeignType.Local _ -> "__local void *";
            case ForeignType.Image _ -> access(argument) + " " + types.canonical(typeName(argument));
            default -> typeName(argument);
        };
    }

    private ForeignType type(Argument argument) {
        String name = types.canonical(typeName(argument));
        if (isPipe(argument)) {
            return new ForeignType.Unsupported("pipe " + name);
        }
        if (BuiltInTypes.IMAGES.contains(name)) {
            boolean written = argument.access() == OpenClModules.CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
            boolean both = argument.access() == OpenClModules.CL_KERNEL_ARG_ACCESS_READ_WRITE;
            return new ForeignType.Image(BuiltInTypes.IMAGES.indexOf(name) + 1, !written, written || both);
        }
        if (name.equals(BuiltInTypes.SAMPLER)) {
            return new ForeignType.Sampler();
        }
        if (UNSUPPORTED.contains(name) || isImage(argument)) {
            return new ForeignType.Unsupported(name);
        }
        CLayout element = element(argument);
        boolean readOnly = (argument.qualifiers() & OpenClModules.CL_KERNEL_ARG_TYPE_CONST) != 0;
        return switch (argument.space()) {
            case OpenClModules.CL_KERNEL_ARG_ADDRESS_LOCAL -> new ForeignType.Local(element);
            case OpenClModules.CL_KERNEL_ARG_ADDRESS_CONSTANT -> new ForeignType.Pointer(element, true, true);
            case OpenClModules.CL_KERNEL_ARG_ADDRESS_GLOBAL -> new ForeignType.Pointer(element, readOnly, false);
            default -> element == null ? new ForeignType.Unsupported(name) : new ForeignType.Value(element);
        };
    }

    private @Nullable CLayout element(Argument argument) {
        boolean toPointer = argument.type().indexOf('*') != argument.type().lastIndexOf('*');
        return toPointer ? CLayout.of(Scalar.U64) : types.layout(typeName(argument));
    }

    private static boolean isPipe(Argument argument) {
        return (argument.qualifiers() & OpenClModules.CL_KERNEL_ARG_TYPE_PIPE) != 0;
    }
}
