package org.gleba.interop.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.gleba.interop.backend.DriverModule;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.foreign.ForeignParameter;
import org.gleba.interop.foreign.ForeignType;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Signatures, as a real OpenCL compiler gives them. */
class ModuleTypesTest {
    @AutoClose
    private static ModuleRig rig;

    @BeforeAll
    static void open() {
        rig = new ModuleRig();
    }

    @Test
    void typedefsAndMacrosResolve() {
        Map<String, String> found = signatures("""
                #include <stdint.h>
                #define REAL real
                #ifdef NEVER
                typedef double real;
                typedef struct { int unseen; } Unseen;
                #else
                typedef float real;
                #endif
                typedef REAL chained;
                typedef global const real *input;
                typedef global int in_global;
                typedef float4 colour;
                typedef half storage;
                typedef void nothing;
                typedef float row[3];
                typedef sampler_t reader;
                typedef enum { A, B } mode;
                enum sign { LOW = -1 };
                kernel void aliases(chained a, input b, in_global *c, colour d, global storage *e, global nothing *f,
                                    global row *g, reader h, mode i, enum sign j, uint64_t k, global size_t *l) {}
                kernel void plain(char a, unsigned char b, short c, ushort d, int e, unsigned f, long g, ulong h,
                                  float i, double j, uchar3 k, global half *l, global bool *m, global void *n) {}
                kernel void spaces(constant int *a, local float2 *b, global float *const c, local void *d,
                                   global float (*e)[4]) {}
                kernel void images(image1d_t a, write_only image2d_t b, image3d_t c, image2d_array_t d, sampler_t e) {}
                typedef struct hidden hidden;
                kernel void step(float length, global hidden *handle) {}
                """);

        assertThat(found).containsOnlyKeys("aliases", "plain", "spaces", "images", "step");
        assertThat(found.get("aliases"))
                .isEqualTo("a: f32, b: const f32*, c: i32*, d: f32x4, e: f16*, f: void*, g: f32*, h: sampler, "
                        + "i: i32, j: i32, k: u64, l: u64*");
        assertThat(found.get("plain"))
                .isEqualTo("a: i8, b: u8, c: i16, d: u16, e: i32, f: u32, g: i64, h: u64, i: f32, j: f64, k: u8x3, "
                        + "l: f16*, m: bool*, n: void*");
        assertThat(found.get("spaces")).isEqualTo("a: const i32*, b: local f32x2*, c: f32*, d: local void*, e: f32*");
        assertThat(found.get("images"))
                .isEqualTo("a: texture1d, b: surface2d, c: texture3d, d: image2d_array_t, e: sampler");
        assertThat(found.get("step")).isEqualTo("length: f32, handle: void*");
    }

    @Test
    void structsHaveTheCompilersLayout() {
        Map<String, String> found = signatures("""
                #define PACKED __attribute__((packed))
                #define MORE char hidden;
                typedef struct { char tag; double slope; } Line;
                typedef float pair[2];
                struct Inner { short a, b[2]; };
                typedef struct Outer {
                  char c;
                  struct Inner inner[2];
                #if 0
                  long absent;
                #endif
                  pair p;
                  struct { uchar x; float2 y; } anonymous;
                } Outer;
                typedef struct PACKED { char a; int b; } Tight;
                typedef struct { char a; int b __attribute__((aligned(16))); } __attribute__((aligned(64))) Loose;
                typedef union { int i; float f[3]; } Either;
                typedef struct { char a; MORE int b; } Macro;
                typedef struct { float min, max; Either e; } Mixed;
                struct Link { global struct Link *next; enum { X } state; };
                kernel void nested(Line a, global const Outer *b, local struct Inner *c) {}
                kernel void attributes(Tight a, global Loose *b) {}
                kernel void opaque(Either a, Macro b, Mixed c, global struct Link *d) {}
                """);

        assertThat(found.get("nested"))
                .isEqualTo("a: Line{16 i8@0 f64@8}, b: const Outer*{40 i8@0 i16@2 i16@4 i16@6 i16@8 i16@10 i16@12 "
                        + "f32@16 f32@20 u8@24 f32@32 f32@36}, c: local Inner*{6 i16@0 i16@2 i16@4}");
        assertThat(found.get("attributes")).isEqualTo("a: Tight{5 i8@0 i32@1}, b: Loose*{64 i8@0 i32@16}");
        assertThat(found.get("opaque")).isEqualTo("a: Either{12}, b: Macro{8}, c: Mixed{20}, d: Link*{16 u64@0 i32@8}");
    }

    @Test
    void typesThatMacrosDeclareTakeAnotherBuild() {
        Map<String, String> found = signatures("""
                #define DECLARE(T) typedef T T##_t; typedef struct { T x, y; } T##_pair;
                DECLARE(short)
                typedef write_only image2d_t picture;
                kernel void made(short_t a, global short_pair *b, picture c) {}
                """);

        assertThat(found).containsExactly(Map.entry("made", "a: i16, b: short_pair*{4}, c: surface2d"));
    }

    @Test
    void aFailedProbeDoesNotFailTheModule() {
        Map<String, String> found = signatures("""
                typedef struct { int a; int b; } Pair;
                kernel void k(Pair p) {}
                #define b 1 +
                """);

        assertThat(found).containsExactly(Map.entry("k", "p: Pair{8}"));
    }

    private static Map<String, String> signatures(String text) {
        DriverModule module = rig.load(text);
        Map<String, String> found = new LinkedHashMap<>();
        for (String name : module.kernels()) {
            StringJoiner signature = new StringJoiner(", ");
            module.function(name).parameters().forEach(parameter -> signature.add(parameter + fields(parameter)));
            found.put(name, signature.toString());
        }
        assertThat(module.diagnostics()).isEmpty();
        return found;
    }

    private static String fields(ForeignParameter parameter) {
        CLayout layout = switch (parameter.type()) {
            case ForeignType.Value value -> value.layout();
            case ForeignType.Pointer pointer -> pointer.element();
            case ForeignType.Local local -> local.element();
            default -> null;
        };
        if (layout == null || layout.form() != CLayout.Form.STRUCT) {
            return "";
        }
        StringJoiner fields = new StringJoiner(" ", "{", "}").add(Integer.toString(layout.size()));
        layout.leaves().forEach(leaf -> fields.add(leaf.type() + "@" + leaf.offset()));
        return fields.toString();
    }
}
