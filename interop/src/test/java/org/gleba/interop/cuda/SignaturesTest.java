package org.gleba.interop.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.gleba.interop.backend.DriverModule;
import org.gleba.interop.cuda.code.KernelEntry;
import org.gleba.interop.cuda.code.KernelIndex;
import org.gleba.interop.cuda.code.ModuleImage;
import org.gleba.interop.cuda.code.TypeText;
import org.gleba.interop.cuda.code.UserNames;
import org.gleba.interop.cuda.code.VariableEntry;
import org.junit.jupiter.api.Test;

/** What the compiler tells of a module's kernels and variables. */
class SignaturesTest {
    private static String signature(ModuleImage image, String kernel) {
        return Builds.signature(Builds.kernel(image, kernel));
    }

    @Test
    void ordinaryTypesTakeOneRunOfTheCompiler() {
        SourceBuild build = Builds.of(Builds.source("""
                #include <stdint.h>
                #define REAL double
                #define T int
                typedef const float *Input;
                enum class Small : uint8_t { A };
                enum Plain { B = -1 };
                struct Hidden;
                __global__ void numbers(bool, char, unsigned char, short, uint16_t, T, unsigned, int64_t, size_t, float, REAL, Small, Plain) {}
                __global__ void vectors(float3 a, const __grid_constant__ uchar4 b, double2 *c, ulonglong2 d, int1 e, dim3 f) {}
                __global__ void pointers(Input a, int *__restrict__ b, void *c, const void *d, int **e, const float (*f)[4][2],
                                         Hidden *g, volatile int *h, decltype(nullptr) i, float j[], int &k) {}
                __global__ void images(cudaTextureObject_t in, cudaSurfaceObject_t out, unsigned long long n) {
                    cudaTextureObject_t none = 0;
                    if (in != none) surf2Dwrite(tex2D<float>(in, 1, 2), out, 0, 0);
                }
                __global__ void nothing() {}
                """));
        ModuleImage image = build.module();
        assertThat(signature(image, "numbers"))
                .isEqualTo("bool, i8, u8, i16, u16, i32, u32, i64, u64, f32, f64, u8, i32");
        assertThat(signature(image, "vectors")).isEqualTo("a: float3, b: u8x4, c: f64x2*, d: u64x2, e: i32, f: dim3");
        assertThat(signature(image, "pointers"))
                .isEqualTo("a: const f32*, b: i32*, c: void*, d: const void*, e: u64*, f: const f32*, g: void*,"
                        + " h: i32*, i: const void*, j: f32*, k: int &");
        assertThat(signature(image, "images")).isEqualTo("in: texture, out: surface, n: u64");
        assertThat(signature(image, "nothing")).isEmpty();
        assertThat(image.diagnostics()).isEmpty();
        assertThat(build.runs()).isOne();
    }

    @Test
    void structsHaveTheCompilersOffsets() {
        SourceBuild build = Builds.of(Builds.source("""
                typedef struct { char tag; double slope; } Line;
                struct __attribute__((packed)) Tight { char a; int b; };
                namespace n { template <class V, int N> struct Row { V items[N][1]; }; }
                struct Node { const Node *__restrict__ next; alignas(32) Tight two[2]; float3 v; cudaTextureObject_t t; };
                union Either { int a; double b; };
                struct Bits { int a : 3, b : 4; };
                struct Child : Line { int more; };
                class Closed { int secret; };
                struct Mixed { int a; Either b; };
                __global__ void open(Line a, Tight *b, n::Row<short, 2> c, Node d) {}
                __global__ void shut(Either a, Bits b, Child c, Closed d, Mixed *e) {}
                """));
        ModuleImage image = build.module();
        assertThat(signature(image, "open"))
                .isEqualTo("a: Line{16: i8@0 f64@8}, b: Tight*{5: i8@0 i32@1}, c: n::Row<short, 2>{4: i16@0 i16@2},"
                        + " d: Node{64: u64@0 i8@32 i32@33 i8@37 i32@38 f32@44 f32@48 f32@52 u64@56}");
        assertThat(signature(image, "shut"))
                .isEqualTo("a: Either{8:}, b: Bits{4:}, c: Child{24:}, d: Closed{4:}, e: Mixed*{16:}");
        assertThat(build.runs()).isOne();
    }

    @Test
    void awkwardTypesCostOnlyTheirOwnDetail() {
        String many = IntStream.range(0, 40).mapToObj(i -> "char f" + i + ";").collect(Collectors.joining());
        ModuleImage image = Builds.module("struct Many {" + many + "};" + """
                struct Pair { int a, b; };
                struct Nameless { union { int a; float b; }; int c; };
                __global__ void awkward(Nameless n, int *out) {}
                __global__ void fine(Pair p, Many m) {}
                """);
        assertThat(signature(image, "awkward")).isEqualTo("n: Nameless{8:}, out: i32*");
        assertThat(signature(image, "fine"))
                .startsWith("p: Pair{8: i32@0 i32@4}, m: Many{40: i8@0")
                .endsWith("i8@39}");
        assertThat(image.diagnostics()).isEmpty();
    }

    @Test
    void codeThatNeedsATextureToBeANumberStillCompiles() {
        ModuleImage image = Builds.module("__global__ void k(cudaTextureObject_t t, int *out) { t += 1; *out = t; }");
        assertThat(signature(image, "k")).isEqualTo("t: u64, out: i32*");
    }

    @Test
    void aTextureThatNoNameGivesAwayStillCompiles() {
        ModuleImage image = Builds.module("""
                #define READ(axes) tex##axes##D<float>
                __global__ void k(unsigned long long t, float *out) { *out = READ(1)(t, 0); }
                """);
        assertThat(signature(image, "k")).isEqualTo("t: u64, out: f32*");
    }

    @Test
    void theToolkitsTypesAndGridBarriers() {
        assumeFalse(Builds.TOOLKIT.includeFolders().isEmpty(), "needs the CUDA toolkit's headers");
        ModuleImage image = Builds.module("""
                #include <cuda_fp16.h>
                #include <cuda_bf16.h>
                #include <cooperative_groups.h>
                struct Halves { half a; __nv_bfloat162 b; };
                __global__ void halves(half *a, half2 b, __nv_bfloat16 c, Halves d) {}
                __global__ void meets() { cooperative_groups::this_grid().sync(); }
                __global__ void counts(int *x) { *x = cooperative_groups::this_grid().thread_rank(); }
                """);
        assertThat(signature(image, "halves"))
                .isEqualTo("a: f16*, b: f16x2, c: bf16, d: Halves{8: f16@0 bf16@4 bf16@6}");
        assertThat(Builds.kernel(image, "meets").code().cooperative()).isTrue();
        assertThat(Builds.kernel(image, "counts").code().cooperative()).isFalse();
        assertThat(image.variables()).noneMatch(VariableEntry::listed);
    }

    @Test
    void kernelsAreFoundHoweverTheyAreDeclared() {
        ModuleImage image = Builds.module("""
                #define DECLARE(type) extern "C" __global__ void fill_##type(type *out) {}
                DECLARE(float)
                namespace a { extern "C" __global__ void plain(int x) {} static __global__ void both() {} }
                namespace b { __global__ void both(char c) { printf("!"); } }
                namespace { __global__ void unnamed(short s) { assert(s); } }
                struct Pair { int a, b; };
                __global__ void twice(Pair p) {}
                __global__ void twice(float *x, cudaTextureObject_t t) {}
                template <class V> __global__ void generic(V v) {}
                #ifdef ABSENT
                __global__ void gone() {}
                template <class V> __global__ void alsoGone(V v) {}
                #endif
                """);
        KernelIndex index = new KernelIndex(image.kernels(), image.templates());
        assertThat(index.names())
                .containsExactlyInAnyOrder(
                        "fill_float", "a::plain", "a::both", "b::both", "unnamed", "twice", "generic");
        assertThat(signature(image, "fill_float")).endsWith("f32*");
        assertThat(signature(image, "plain")).isEqualTo("x: i32");
        assertThat(signature(image, "twice(Pair)")).isEqualTo("p: Pair{8: i32@0 i32@4}");
        assertThat(signature(image, "twice(float *,cudaTextureObject_t)")).isEqualTo("x: f32*, t: texture");
        assertThat(image.kernels())
                .filteredOn(kernel -> kernel.code().prints())
                .extracting(KernelEntry::name)
                .containsExactly("b::both");
        assertThatThrownBy(() -> index.find("both")).hasMessageContaining("a::both; b::both");
        assertThatThrownBy(() -> index.find("twice"))
                .hasMessageContaining("twice(Pair); twice(float*, cudaTextureObject_t)");
        assertThatThrownBy(() -> index.find("generic")).hasMessageContaining("is a template");
        assertThat(index.find("gone")).isNull();
    }

    @Test
    void variablesHaveTypesAndShapes() {
        ModuleImage image = Builds.module("""
                #define DECLARE(name) __device__ short name##_made[2];
                const int N = 3;
                __device__ int table[2][N];
                namespace n { __constant__ float4 weights[5]; }
                __managed__ double total;
                static __device__ float *where;
                DECLARE(one)
                __global__ void k() { static int calls; one_made[0] = calls++; where++; }
                """);
        Map<String, String> found = new HashMap<>();
        for (VariableEntry variable : image.variables()) {
            if (variable.listed()) {
                DriverModule.Global global = TypeText.variable(variable.type(), 0, 0);
                found.put(variable.name(), global.element() + "" + global.shape());
            }
        }
        assertThat(found)
                .isEqualTo(Map.of(
                        "table",
                        "i32[2, 3]",
                        "n::weights",
                        "f32x4[5]",
                        "total",
                        "f64[]",
                        "where",
                        "u64[]",
                        "one_made",
                        "i16[2]"));
    }

    @Test
    void anInstanceTakesTheAddressesOfItsModulesVariablesFromATable() {
        SourceBuild build = Builds.of(Builds.source("""
                __device__ int add, unused;
                __constant__ int factor;
                template <class V> struct Box { V value; };
                template <class V, int N> __global__ void alone(Box<V> box, V *out) { *out = box.value * N * factor; }
                template <int N> __global__ void count(int by) { add += by + N; }
                """));
        ModuleImage alone = build.instance(UserNames.address("alone<float, 2>"));
        assertThat(Builds.signature(alone.kernels().getFirst())).isEqualTo("box: Box<float>{4: f32@0}, out: f32*");
        assertThat(alone.variables()).extracting(VariableEntry::name).containsExactly("factor");
        assertThat(alone.binary()).isNotEmpty();
        assertThat(build.runs()).isOne();

        ModuleImage count = build.instance(UserNames.address("count<1>(int)"));
        assertThat(count.variables()).extracting(VariableEntry::name).containsExactly("add");
        assertThat(count.binary()).isEmpty();
        assertThat(count.ptx()).contains("[%__gleba_home0]", "\tadd.s32").doesNotContain("[add]");
    }

    @Test
    void anOlderStandardShapesTheCodeAndKeepsTheTypes() {
        ModuleImage image = Builds.module(
                "struct P { T a; }; __global__ void k(P p) {}",
                "-std=c++11",
                "-DT=char",
                "-arch",
                "compute_80",
                "-rdc=true");
        assertThat(signature(image, "k")).isEqualTo("p: P{1: i8@0}");
        assertThat(image.binary()).isEmpty();
        assertThat(image.ptx()).contains(".target sm_80").doesNotContain("__gleba");

        ModuleImage onlyOld = Builds.module(
                "static_assert(__cplusplus == 201103L, \"\"); __global__ void k(int *x) {}", "--std=c++11");
        assertThat(signature(onlyOld, "k")).isEqualTo("x: i32*");
    }
}
