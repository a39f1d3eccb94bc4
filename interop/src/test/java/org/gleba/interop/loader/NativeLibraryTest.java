package org.gleba.interop.loader;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.loader.Host.Family;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NativeLibraryTest {
    @TempDir
    Path root;

    private final Map<String, String> environment = new HashMap<>();

    @Test
    void looksForNvrtcFromTheMostDeliberateChoiceDown() throws IOException {
        set("CUDA_HOME", "toolkit");
        set("CONDA_PREFIX", "conda");
        set("VIRTUAL_ENV", "venv");
        set("PATH", "python/bin");
        file("python/bin/python3");
        List<String> files = List.of(
                file("toolkit/lib64/libnvrtc.so.12"),
                file("conda/lib/libnvrtc.so.13"),
                file("venv/lib/python3.12/site-packages/nvidia/cu13/lib/libnvrtc.so.13"),
                file("python/lib/python3.9/site-packages/nvidia/cuda_nvrtc/lib/libnvrtc.so.12"),
                file("home/.local/lib/python3.11/site-packages/nvidia/cu13/lib/libnvrtc.so.13"),
                file("usr/local/cuda-13.0/lib64/libnvrtc.so.13"),
                file("usr/local/cuda-12.4/lib64/libnvrtc.so.12"),
                file("usr/lib64/libnvrtc.so.12"));

        assertThat(library(Search.NVRTC, Family.LINUX).candidates())
                .startsWith(files.toArray(String[]::new))
                .contains("libnvrtc.so.13");
    }

    @Test
    void findsTheOptionalLibrariesAndWhatTheyDependOn() throws IOException {
        set("VIRTUAL_ENV", "venv");
        String wheels = "venv/lib/python3.12/site-packages/nvidia/";
        String cublas = file(wheels + "cu13/lib/libcublas.so.13");
        String cublasLt = file(wheels + "cu13/lib/libcublasLt.so.13");
        String cufft = file(wheels + "cufft/lib/libcufft.so.11");
        String linker = file(wheels + "nvjitlink/lib/libnvJitLink.so.12");

        assertThat(library(Search.CUBLAS, Family.LINUX).candidates()).startsWith(cublas);
        assertThat(library(Search.CUFFT, Family.LINUX).candidates()).startsWith(cufft);
        assertThat(Search.CUBLAS.dependencies(Path.of(cublas))).containsExactly(Path.of(cublasLt));
        assertThat(Search.CUFFT.dependencies(Path.of(cufft)))
                .map(Path::normalize)
                .containsExactly(Path.of(linker));
    }

    @Test
    void knowsTheLayoutsOfWindows() throws IOException {
        set("CUDA_PATH", "toolkit");
        set("VIRTUAL_ENV", "venv");
        String toolkit = file("toolkit/bin/x64/nvrtc64_130_0.dll");
        String wheel = file("venv/Lib/site-packages/nvidia/cuda_nvrtc/bin/nvrtc64_120_0.dll");

        assertThat(library(Search.NVRTC, Family.WINDOWS).candidates()).startsWith(toolkit, wheel);
    }

    @Test
    void asksTheSystemFirstForADriver() throws IOException {
        String mounted = file("usr/local/nvidia/lib64/libcuda.so.1");
        file("usr/local/cuda/lib64/stubs/libcuda.so.1");

        assertThat(library(Search.CUDA, Family.LINUX).candidates()).containsExactly("libcuda.so.1", mounted);
    }

    @Test
    void putsAVersionThatIsTooNewLast() throws IOException {
        String newer = file("usr/local/cuda-13.0/lib64/libnvrtc.so.13");
        String older = file("usr/local/cuda-12.4/lib64/libnvrtc.so.12");
        NativeLibrary nvrtc = library(Search.NVRTC, Family.LINUX);
        nvrtc.tryLast(List.of(".so.13"));

        assertThat(nvrtc.candidates()).containsSubsequence(older, newer);
    }

    @Test
    void identityFollowsTheFile() throws IOException {
        Path path = Path.of(file("usr/local/cuda/lib64/libnvrtc.so.13"));
        NativeLibrary nvrtc = library(Search.NVRTC, Family.LINUX);
        String before = nvrtc.fileIdentity();
        Files.writeString(path, "a later release");

        assertThat(nvrtc.fileIdentity()).startsWith(path.toString()).isNotEqualTo(before);
    }

    @Test
    void anOverrideIsAllThatIsTried() {
        String absent = set("GLEBA_OPENCL_LIBRARY", "absent.so");
        NativeLibrary openCl = library(Search.OPENCL, Family.LINUX);

        assertThat(openCl.candidates()).containsExactly(absent);
        assertThatThrownBy(openCl::require).isInstanceOfSatisfying(GlebaError.class, error -> {
            assertThat(error.kind()).isEqualTo(ErrorKind.DEVICE);
            assertThat(error.hint()).contains(absent, "GLEBA_OPENCL_LIBRARY");
        });
    }

    @Test
    void aFailureSaysWhatWasTriedAndWhatToDo() throws IOException {
        file("usr/local/cuda/lib64/other");
        NativeLibrary nvrtc = library(Search.NVRTC, Family.MACOS);

        assertThat(nvrtc.finding().found()).isFalse();
        assertThat(nvrtc.finding().detail()).contains("libnvrtc.dylib", "lib64", "pip install", "GLEBA_NVRTC_LIBRARY");
    }

    @Test
    void aMissingFunctionFailsOnlyItsOwnCalls() throws Throwable {
        Path source = Files.writeString(root.resolve("small.c"), "int twice(int x) { return 2 * x; }");
        Needs.library(source, Path.of(set("GLEBA_CUDA_LIBRARY", "small.so")));
        NativeLibrary library = library(Search.CUDA, Family.LINUX);
        FunctionDescriptor shape = FunctionDescriptor.of(JAVA_INT, JAVA_INT);
        MethodHandle thrice = library.link("thrice", shape);

        assertThat((int) library.link("twice", shape).invokeExact(21)).isEqualTo(42);
        assertThatThrownBy(() -> thrice.invoke(1))
                .isInstanceOf(GlebaError.class)
                .hasMessageContaining("thrice is missing");
    }

    private NativeLibrary library(Search search, Family family) {
        return new NativeLibrary(
                search,
                new Host(family, environment::get, root, root.resolve("home").toString()));
    }

    private String set(String variable, String path) {
        environment.put(variable, root.resolve(path).toString());
        return environment.get(variable);
    }

    private String file(String path) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        return Files.createFile(root.resolve(path)).toString();
    }
}
