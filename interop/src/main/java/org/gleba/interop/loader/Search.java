package org.gleba.interop.loader;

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
    OPENCL(
            "OpenCL",
            "GLEBA_OPENCL_LIBRARY",
            "install an OpenCL loader and a driver (on Debian or Ubuntu: ocl-icd-libopencl1, and your GPU's driver or"
                    + " pocl-opencl-icd)");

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
                    case OPENCL -> List.of("libOpenCL.so.1", "libOpenCL.so");
                };
            case WINDOWS ->
                switch (this) {
                    case CUDA -> List.of("nvcuda.dll");
                    case NVRTC -> List.of("nvrtc64_130_0.dll", "nvrtc64_120_0.dll", "nvrtc64_112_0.dll");
                    case OPENCL -> List.of("OpenCL.dll");
                };
            case MACOS ->
                switch (this) {
                    case CUDA -> List.of("libcuda.dylib");
                    case NVRTC -> List.of("libnvrtc.dylib");
                    case OPENCL -> List.of("/System/Library/Frameworks/OpenCL.framework/OpenCL", "libOpenCL.dylib");
                };
        };
    }

    /** A driver belongs to the system, whose own choice is then the right one; a compiler is the user's to choose. */
    boolean systemFirst() {
        return this != NVRTC;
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
        if (this != CUDA) {
            folders.addAll(known.chosenToolkits());
            folders.addAll(known.wheels(this == NVRTC ? "cuda_nvrtc" : "cuda_opencl"));
            folders.addAll(known.installedToolkits());
        }
        folders.addAll(known.driver());
        folders.addAll(known.system());
        return folders;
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
