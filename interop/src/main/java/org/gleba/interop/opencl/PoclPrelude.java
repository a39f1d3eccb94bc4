package org.gleba.interop.opencl;

import java.util.List;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;

/**
 * Declares the built-in functions that generated kernels call, in place of Clang's opencl-c.h. PoCL reads all 900 kB
 * of that header twice for each build, which takes longer than a typical kernel does.
 */
final class PoclPrelude {
    /** The header's include guard. */
    static final String OPTIONS = " -D_OPENCL_H_";

    private static final String PLAIN = "__attribute__((overloadable)) ";
    private static final String CONSTANT = "__attribute__((overloadable, const)) ";
    private static final List<Op> INTEGER_FUNCTIONS =
            List.of(Op.MIN, Op.MAX, Op.MUL_HIGH, Op.POPCOUNT, Op.LEADING_ZEROS);
    private static final String FIXED = """
            __attribute__((overloadable, const)) size_t get_global_id(uint), get_local_id(uint);
            __attribute__((overloadable, const)) size_t get_group_id(uint), get_local_size(uint);
            __attribute__((overloadable, convergent)) void barrier(cl_mem_fence_flags);
            __attribute__((overloadable)) void mem_fence(cl_mem_fence_flags);
            __attribute__((overloadable, pure)) float vload_half(size_t, const __private half*);
            __attribute__((overloadable)) void vstore_half_rte(float, size_t, __private half*);
            __attribute__((overloadable)) void vstore_half_rte(double, size_t, __private half*);
            """;

    static final String TEXT = write(new OpenClDialect());

    private PoclPrelude() {}

    /** Only on the releases that it has been tried on, and not for a kernel that uses images. */
    static boolean suits(OpenClDevice device, String source) {
        String version = String.valueOf(device.info().attributes().get("driver_version"));
        return device.isPocl() && version.startsWith("3.1") && !source.contains("sampler_t");
    }

    private static String write(OpenClDialect dialect) {
        StringBuilder text = new StringBuilder(dialect.preamble()).append(FIXED);
        for (Scalar type : Scalar.values()) {
            if (type != Scalar.BOOL && !type.isHalf()) {
                text.append(functions(dialect, type)).append(atomics(dialect, type));
            }
        }
        return text.toString();
    }

    private static String functions(OpenClDialect dialect, Scalar type) {
        String name = dialect.type(type);
        String cast = dialect.reinterpret(type);
        StringBuilder text = new StringBuilder("#ifndef " + cast + "\n")
                .append("#define " + cast + "(x) __builtin_astype((x), " + name + ")\n#endif\n");
        for (Op op : Op.values()) {
            if (isCall(op, type)) {
                String parameters = name + (", " + name).repeat(op.arity() - 1);
                text.append(CONSTANT + name + " " + dialect.function(op, type) + "(" + parameters + ");\n");
            }
        }
        return text.toString();
    }

    private static boolean isCall(Op op, Scalar type) {
        if (type.isFloat()) {
            return op == Op.ABS || op == Op.REM || !op.accepts(Scalar.I32);
        }
        return INTEGER_FUNCTIONS.contains(op);
    }

    private static String atomics(OpenClDialect dialect, Scalar type) {
        if (type.isFloat() || type.size() < Integer.BYTES) {
            return "";
        }
        String name = dialect.type(type);
        StringBuilder text = new StringBuilder();
        for (AtomicOp op : AtomicOp.values()) {
            if (op != AtomicOp.LOAD) {
                for (String space : List.of("__global ", "__local ")) {
                    String parameters = "volatile " + space + name + "*" + (", " + name).repeat(op.arity());
                    text.append(PLAIN + name + " " + dialect.atomic(op, type) + "(" + parameters + ");\n");
                }
            }
        }
        return text.toString();
    }
}
