package org.gleba.interop.cuda.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import org.gleba.interop.cuda.Builds;
import org.gleba.interop.error.GlebaError;
import org.junit.jupiter.api.Test;

class NamesTest {
    @Test
    void theCompilersSymbolsReadAsTheyWereWritten() {
        List<String> kernels = List.of(
                "a::b::deep(const float*, float*, const float*, a::S, a::S*)",
                "arrays(float (*)[4], const int* const*, void (*)(int), volatile char*)",
                "a::box<a::Box<int>, -3, true>(a::Box<int>*, const a::Box<int>*, a::Box<a::Box<int>>)",
                "many<int, float>(int*, float*)",
                "many<>()",
                "none()");
        ModuleImage image = Builds.module("""
                namespace a {
                struct S {};
                template <class V> struct Box {};
                namespace b { __global__ void deep(const float *, float *, const float *, S, S *) {} }
                template <class V, int N, bool B> __global__ void box(V *, const V *, Box<V>) {}
                }
                static __global__ void arrays(float (*)[4], const int *const *, void (*)(int), volatile char *) {}
                template <class... V> __global__ void many(V *...) {}
                namespace { __global__ void none() {} }
                template __global__ void a::box<a::Box<int>, -3, true>(a::Box<int> *, const a::Box<int> *, a::Box<a::Box<int>>);
                template __global__ void many(int *, float *);
                template __global__ void many<>();
                """);
        assertThat(image.kernels())
                .extracting(kernel -> kernel.name() + kernel.overload())
                .containsExactlyInAnyOrderElementsOf(kernels);
    }

    @Test
    void noSymbolIsAnError() {
        String sound = "_ZN1a3boxINS_3BoxIiEELin3ELb1EJifEEEvPT_PKS3_NS1_IS3_EEPA4_fPFviEDpPT2_";
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            char[] letters =
                    sound.substring(0, 3 + random.nextInt(sound.length() - 2)).toCharArray();
            letters[2 + random.nextInt(letters.length - 2)] = sound.charAt(random.nextInt(sound.length()));
            KernelEntry kernel =
                    KernelEntry.of(new KernelCode(new String(letters), List.of(8), false, false, List.of(), List.of()));
            assertThat(kernel.parameters(List.of(8))).hasSize(1);
        }
        assertThat(CppName.of("_Z1k" + "P".repeat(100_000) + "f").overload()).isEmpty();
    }

    @Test
    void aNameCannotLeaveItsExpression() {
        assertThat(UserNames.address("gemm<float, (1 > 2), 'N'>")).isEqualTo("&gemm<float, (1 > 2), 'N'>");
        assertThat(UserNames.address("n::f(int (*)[2])")).isEqualTo("(void (*)(int (*)[2]))&n::f");
        for (String bad : List.of(
                "k<1>\n#include <x>", "k<1>; int x<1>", "k<1>)+(k<2>", "k</*>", "k<\"x\">", "k<1>x", "k<'>", "k<{}>")) {
            assertThatThrownBy(() -> UserNames.address(bad)).as(bad).isInstanceOf(GlebaError.class);
        }
    }
}
