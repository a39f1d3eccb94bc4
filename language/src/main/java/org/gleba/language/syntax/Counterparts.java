package org.gleba.language.syntax;

import org.jspecify.annotations.Nullable;

/** Advice for those who write a name of Python, NumPy, CUDA or OpenCL. */
public final class Counterparts {
    private Counterparts() {}

    /** For a name that is not defined. */
    public static @Nullable String ofName(String name) {
        String own = ownName(name);
        if (own != null) {
            return "did you mean '" + own + "'?";
        }
        return switch (name) {
            case "np", "cp", "numpy", "cupy", "math" -> "the built-in functions need no prefix; help() lists them";
            case "zeros_like", "ones_like", "empty_like" ->
                "write " + name.substring(0, name.indexOf('_')) + "(b.shape, dtype: b.dtype)";
            case "eye" -> "write f32(arange(n)[:, nil] == arange(n))";
            case "stack" -> "write concat([a[nil], b[nil]])";
            case "sync", "synchronize" -> "write context().sync()";
            case "gridDim", "get_num_groups" -> "write global_size.x // block_size.x";
            case "reshape" -> "write b.reshape(shape)";
            default -> ofFunctionOrMethod(name);
        };
    }

    /** For a member that buffers do not have. */
    public static @Nullable String ofBufferMember(String name) {
        return switch (name) {
            case "get", "numpy", "cpu" -> "read it with .to_list() or .item(), or copy it with .to(\"cpu\")";
            case "real", "imag" -> "a complex number is an f32x2 or f64x2, whose parts are .x and .y";
            case "abs", "round", "sqrt", "exp", "log" -> "write " + name + "(b)";
            case "dot" -> "write a @ b";
            case "clip" -> "write clamp(b, low, high)";
            case "map" -> "write map(f, b)";
            case "nbytes" -> "write b.size * b.dtype.size";
            default -> ofFunctionOrMethod(name);
        };
    }

    /** What NumPy has both as a function and as a method. */
    private static @Nullable String ofFunctionOrMethod(String name) {
        return switch (name) {
            case "ravel", "flatten" -> "write b.reshape(-1)";
            case "transpose" -> "write b.T";
            case "std" -> "write sqrt(((b - b.mean()) ** 2).mean())";
            case "var" -> "write ((b - b.mean()) ** 2).mean()";
            case "nonzero" -> "write arange(len(b))[b != 0]";
            default -> null;
        };
    }

    private static @Nullable String ownName(String name) {
        return switch (name) {
            case "None", "null" -> "nil";
            case "True" -> "true";
            case "False" -> "false";
            case "float16", "float32", "float64" -> "f" + name.substring("float".length());
            case "int8", "int16", "int32", "int64" -> "i" + name.substring("int".length());
            case "uint8", "uint16", "uint32", "uint64" -> "u" + name.substring("uint".length());
            case "complex64" -> "f32x2";
            case "complex128" -> "f64x2";
            case "array", "asarray" -> "buffer";
            case "concatenate" -> "concat";
            case "clip" -> "clamp";
            case "rand" -> "random";
            case "randn" -> "normal";
            case "time" -> "now";
            case "arcsin", "arccos", "arctan" -> "a" + name.substring("arc".length());
            case "sqrtf", "rsqrtf", "expf", "logf", "powf", "sinf", "cosf", "tanhf", "floorf" ->
                name.substring(0, name.length() - 1);
            case "fabs", "fabsf", "fmin", "fminf", "fmax", "fmaxf" -> name.substring(1, 4);
            case "threadIdx", "get_local_id" -> "local_id";
            case "blockIdx", "get_group_id" -> "block_id";
            case "blockDim", "get_local_size" -> "block_size";
            case "get_global_id" -> "global_id";
            case "get_global_size" -> "global_size";
            case "__syncthreads", "syncthreads" -> "barrier";
            case "atomicAdd" -> "atomic_add";
            case "atomicMin" -> "atomic_min";
            case "atomicMax" -> "atomic_max";
            case "atomicCAS" -> "atomic_cas";
            default -> null;
        };
    }
}
