package org.gleba.interop.ir.emit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Scalar;

/** Turns verified kernels into C that needs no headers. {@link LaunchLayout} says how to launch them. */
public final class Emitter {
    private final Kernel kernel;
    private final CDialect dialect;
    private final Types types;
    private final LaunchLayout layout;
    private final Scope scope;
    private final Body body;
    private final PointerAccesses accesses;
    /** The lines before the body. */
    private final List<String> opening = new ArrayList<>();

    private Emitter(Kernel kernel, CDialect dialect, CHelpers helpers) {
        this.kernel = kernel;
        this.dialect = dialect;
        types = new Types(dialect);
        body = new Body(kernel, dialect, helpers);
        layout = body.layout();
        scope = body.scope();
        accesses = new PointerAccesses(dialect, helpers, body);
    }

    public static String emit(Kernel kernel, CDialect dialect) {
        return emit(List.of(kernel), dialect);
    }

    /** One source for several kernels, which share their helper functions. */
    public static String emit(List<Kernel> kernels, CDialect dialect) {
        CHelpers helpers = new CHelpers(dialect);
        Set<String> taken = new HashSet<>();
        List<String> functions = new ArrayList<>();
        for (Kernel kernel : kernels) {
            String name = entryName(kernel);
            String unique = taken.add(name) ? name : name + "_V" + functions.size();
            functions.add(new Emitter(kernel, dialect, helpers).function(unique));
        }
        return dialect.preamble() + helpers.text() + String.join("\n", functions);
    }

    /** The name of the kernel's function in its source. */
    public static String entryName(Kernel kernel) {
        return "gleba_" + Names.stem(kernel.name());
    }

    private String function(String name) {
        List<String> parameters = parameters();
        body.write(accesses);
        for (Memory array : kernel.arrays()) {
            Scalar unit = PointerAccesses.unit(array);
            opening.add(dialect.arrayPrefix(array.space(), accesses.alignment(array)) + types.name(unit) + " "
                    + scope.memory(array) + "[" + Math.max(1, array.bytes() / unit.size()) + "];");
        }
        opening.addAll(dialect.opening());
        return dialect.kernelPrefix() + name + "(\n    " + String.join(",\n    ", parameters) + ") "
                + body.text(opening);
    }

    private List<String> parameters() {
        List<String> parameters = new ArrayList<>();
        for (Parameter parameter : kernel.parameters()) {
            if (parameter instanceof Parameter.Image image) {
                String name = scope.parameter(image.variable());
                parameters.add(dialect.textures().parameter(name, image.type()));
                opening.addAll(dialect.textures().opening(name, image.type()));
            } else if (parameter instanceof Parameter.Word word) {
                parameters.add(
                        types.name(Types.stored(word.variable().type())) + " " + scope.parameter(word.variable()));
            } else {
                parameters.add(pointer(((Parameter.Pointer) parameter).memory()));
            }
        }
        for (int axis = 0; axis < layout.axes(); axis++) {
            parameters.add("int " + ExpressionWriter.threads(axis));
        }
        String origin = dialect.originParameter();
        if (origin != null && layout.needsOrigin()) {
            parameters.add(origin);
        }
        return parameters;
    }

    private String pointer(Memory memory) {
        String space = dialect.pointerSpace(Memory.Space.GLOBAL);
        String type = space + types.name(PointerAccesses.unit(memory)) + "*";
        String name = scope.memory(memory);
        if (!dialect.splitsPointers()) {
            return type + " " + name;
        }
        String base = scope.fresh(name + "base");
        String offset = scope.fresh(name + "offset");
        opening.add(type + " " + name + " = (" + type + ")(" + base + " + " + offset + ");");
        return space + types.name(Scalar.U8) + "* " + base + ", " + types.name(Scalar.I64) + " " + offset;
    }
}
