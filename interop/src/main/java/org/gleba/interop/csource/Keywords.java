package org.gleba.interop.csource;

import java.util.Set;

/** The names that CUDA C++ has of itself. */
final class Keywords {
    /** What these have in parentheses is no list of parameters. */
    private static final Set<String> ATTRIBUTES = setOf("""
            __launch_bounds__ __cluster_dims__ __maxnreg__ __block_size__ __attribute__ __align__ __declspec \
            __builtin_align__ alignas decltype typeof __typeof__ noexcept throw _Pragma __pragma requires asm explicit""");

    private static final Set<String> TYPES = setOf(
            "void bool char short int long float double signed unsigned auto" + " wchar_t char16_t char32_t __int128");

    private static final Set<String> OTHERS = setOf("""
            alignof break case class const consteval constexpr continue default do else enum extern false final for \
            friend if inline mutable namespace nullptr operator override private protected public register return \
            sizeof static static_assert static_cast struct switch template this true typedef typename union using \
            virtual volatile while __restrict__ __restrict __inline__ __inline __forceinline__ __noinline__ __host__ \
            __device__ __global__ __constant__ __managed__ __shared__ __grid_constant__""");

    private static final Set<String> ELEMENTS =
            setOf("char uchar short ushort int uint long ulong longlong ulonglong float double");

    private static final Set<String> LIBRARY_TYPES = setOf("""
            size_t ptrdiff_t dim3 cudaTextureObject_t cudaSurfaceObject_t half half2 __half __half2 nv_bfloat16 \
            nv_bfloat162 __nv_bfloat16 __nv_bfloat162""");

    private Keywords() {}

    private static Set<String> setOf(String names) {
        return Set.of(names.split(" "));
    }

    static boolean isAttribute(String name) {
        return ATTRIBUTES.contains(name);
    }

    static boolean isType(String name) {
        return TYPES.contains(name);
    }

    static boolean isKeyword(String name) {
        return OTHERS.contains(name) || isType(name) || isAttribute(name);
    }

    static boolean isLibraryType(String name) {
        int last = name.length() - 1;
        boolean vector = "1234".indexOf(name.charAt(last)) >= 0 && ELEMENTS.contains(name.substring(0, last));
        return vector || LIBRARY_TYPES.contains(name);
    }
}
