package org.gleba.interop.loader;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What each library is called, where it may be, and how to get it. */
enum Search {
    CUDA("the CUDA driver", "GLEBA_CUDA_LIBRARY", "install NVIDIA's driver (in a container, pass the GPU in)"),
    NVRTC(
            "NVRTC",
            "GLEBA_NVRTC_LIBRARY",
            "install the CUDA toolkit, or run `pip install nvidia-cuda-nvrtc` (nvidia-cuda-nvrtc-cu12 for a driver"
                    + " before 580) or `conda install -c conda-forge cuda-nvrtc`"),
    CUBLAS(
            "cuBLAS",
            "GLEBA_CUBLAS_LIBRARY",
            "for faster matrix products on CUDA, run `pip install nvidia-cublas` (nvidia-cublas-cu12 for a driver"
                    + " before 580)"),
    CUFFT(
            "cuFFT",
            "GLEBA_CUFFT_LIBRARY",
            "for faster Fourier transforms on CUDA, run `pip install nvidia-cufft` (nvidia-cufft-cu12 for a driver"
                    + " before 580)"),
    NVTX("NVTX", "GLEBA_NVTX_LIBRARY", "for named ranges in NVIDIA's profilers, run `pip install nvidia-nvtx`"),
    OPENCL(
            "OpenCL",
            "GLEBA_OPENCL_LIBRARY",
            "install an OpenCL loader and a driver (on Debian or Ubuntu: ocl-icd-libopencl1, and your GPU's driver or"
                    + " pocl-opencl-icd)"),
    EGL("EGL", "GLEBA_EGL_LIBRARY", Search.GRAPHICS_ADVICE),
    /** Whichever library hands out OpenGL's functions. They serve the thread's current context, whoever made that. */
    GL("OpenGL", "GLEBA_EGL_LIBRARY", Search.GRAPHICS_ADVICE),
    /** On Windows, WGL. */
    GLX("GLX", "GLEBA_GLX_LIBRARY", Search.GRAPHICS_ADVICE),
    GLFW("GLFW", "GLEBA_GLFW_LIBRARY", "install GLFW 3.3 or later (on Debian or Ubuntu: libglfw3)");

    private static final String GRAPHICS_ADVICE = "install EGL and a driver for OpenGL 4.5 (on Debian or Ubuntu:"
            + " libegl1, and your GPU's driver or libegl-mesa0 with libgl1-mesa-dri)";

    final String title;
    final String override;
    final String advice;

    Search(String title, String override, String advice) {
        this.title = title;
        this.override = override;
        this.advice = advice;
    }

    List<String> names(Host host) {
        return switch (host.family()) {
            case LINUX ->
                switch (this) {
                    case CUDA -> List.of("libcuda.so.1");
                    case NVRTC -> List.of("libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so.11.2", "libnvrtc.so");
                    case CUBLAS -> List.of("libcublas.so.13", "libcublas.so.12");
                    case CUFFT -> List.of("libcufft.so.12", "libcufft.so.11");
                    case NVTX -> List.of("libnvtx3interop.so.1", "libnvToolsExt.so.1");
                    case OPENCL -> List.of("libOpenCL.so.1", "libOpenCL.so");
                    case EGL -> List.of("libEGL.so.1");
                    case GL -> List.of("libEGL.so.1", "libGLX.so.0", "libGL.so.1");
                    case GLX -> List.of("libGLX.so.0", "libGL.so.1");
                    case GLFW -> List.of("libglfw.so.3", "libglfw.so");
                };
            case WINDOWS ->
                switch (this) {
                    case CUDA -> List.of("nvcuda.dll");
                    case NVRTC -> List.of("nvrtc64_130_0.dll", "nvrtc64_120_0.dll", "nvrtc64_112_0.dll");
                    case CUBLAS -> List.of("cublas64_13.dll", "cublas64_12.dll");
                    case CUFFT -> List.of("cufft64_12.dll", "cufft64_11.dll");
                    case NVTX -> List.of("nvtx3interop.dll", "nvToolsExt64_1.dll");
                    case OPENCL -> List.of("OpenCL.dll");
                    case EGL -> List.of("libEGL.dll");
                    case GL, GLX -> List.of("opengl32.dll");
                    case GLFW -> List.of("glfw3.dll");
                };
            case MACOS ->
                switch (this) {
                    case CUDA -> List.of("libcuda.dylib");
                    case NVRTC -> List.of("libnvrtc.dylib");
                    case CUBLAS -> List.of("libcublas.dylib");
                    case CUFFT -> List.of("libcufft.dylib");
                    case NVTX -> List.of("libnvToolsExt.dylib");
                    case OPENCL -> List.of("/System/Library/Frameworks/OpenCL.framework/OpenCL", "libOpenCL.dylib");
                    case EGL, GL -> List.of("libEGL.dylib");
                    case GLX -> List.of("libGL.1.dylib");
                    case GLFW -> List.of("libglfw.3.dylib");
                };
        };
    }

    /** A driver belongs to the system, whose own choice is then the right one; the rest is the user's to choose. */
    boolean systemFirst() {
        return this != NVRTC && this != CUBLAS && this != CUFFT && this != NVTX;
    }

    /** The functions that give the addresses of those that the library does not export. */
    List<String> resolvers() {
        return this == EGL || this == GL
                ? List.of("eglGetProcAddress", "glXGetProcAddressARB", "wglGetProcAddress")
                : List.of();
    }

    /**
     * NVRTC calls {@code signal()}, which makes libjsig print a warning. Any other preload may be an allocator, which
     * no library must bypass.
     */
    boolean bypassesLibjsig(Host host) {
        if (this != NVRTC
                || host.family() != Host.Family.LINUX
                || host.preloads().isEmpty()) {
            return false;
        }
        for (String preload : host.preloads().replace(' ', ':').split(":", -1)) {
            if (!preload.isEmpty() && !preload.endsWith("libjsig.so")) {
                return false;
            }
        }
        return true;
    }

    List<Path> folders(Host host) {
        Folders known = new Folders(host);
        List<Path> folders = new ArrayList<>();
        if (this == GLFW) {
            folders.addAll(known.chosenToolkits());
        } else if (this != CUDA && this != EGL && this != GL && this != GLX) {
            folders.addAll(known.chosenToolkits());
            folders.addAll(known.wheels(wheel()));
            folders.addAll(known.installedToolkits());
        }
        folders.addAll(known.driver());
        folders.addAll(known.system());
        return folders;
    }

    private String wheel() {
        return switch (this) {
            case CUBLAS -> "cublas";
            case CUFFT -> "cufft";
            case NVTX -> "nvtx";
            case NVRTC -> "cuda_nvrtc";
            default -> "cuda_opencl";
        };
    }

    /** The files that must be loaded before this one, since the system's loader may not look where they are. */
    List<Path> dependencies(Path file) {
        List<Path> found = new ArrayList<>();
        String name = switch (String.valueOf(file.getFileName())) {
            case "libcublas.so.13" -> "libcublasLt.so.13";
            case "libcublas.so.12" -> "libcublasLt.so.12";
            case "cublas64_13.dll" -> "cublasLt64_13.dll";
            case "cublas64_12.dll" -> "cublasLt64_12.dll";
            case "libcufft.so.12" -> "libnvJitLink.so.13";
            case "libcufft.so.11" -> "libnvJitLink.so.12";
            case "cufft64_12.dll" -> "nvJitLink_130_0.dll";
            case "cufft64_11.dll" -> "nvJitLink_120_0.dll";
            default -> null;
        };
        if (name != null) {
            // CUDA 12 has a wheel of its own for nvJitLink.
            for (String folder : List.of("", "../../nvjitlink/lib/", "../../nvjitlink/bin/")) {
                if (Files.isRegularFile(file.resolveSibling(folder + name))) {
                    found.add(file.resolveSibling(folder + name));
                }
            }
        }
        return found;
    }

    /** Libraries that this one opens by bare name, which works outside the system's paths only if they are loaded. */
    List<Path> companions(Host host, List<Path> ownFolders) {
        List<Path> companions = new ArrayList<>();
        if (this == NVRTC) {
            for (Path folder : ownFolders) {
                companions.addAll(Folders.children(folder, "libnvrtc-builtins.so."));
                companions.addAll(Folders.children(folder, "nvrtc-builtins64_"));
            }
        } else if (this == OPENCL) {
            for (Path folder : new Folders(host).driver()) {
                companions.addAll(Folders.children(folder, "libcuda.so.1"));
                companions.addAll(Folders.children(folder, "libnvidia-opencl.so.1"));
            }
        }
        return companions;
    }
}
