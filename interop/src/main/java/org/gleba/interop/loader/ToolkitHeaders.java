package org.gleba.interop.loader;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The CUDA toolkit's headers, which NVRTC does not bring with it. */
public record ToolkitHeaders(List<Path> includeFolders) {
    private static final String LANDMARK = "cuda_fp16.h";

    /** Looks beside each folder that may hold NVRTC, so the headers come from the same place if it has them. */
    public static ToolkitHeaders find(Host host) {
        List<Path> libraries = new ArrayList<>();
        for (Path file : host.folders(Search.NVRTC.override)) {
            libraries.add(file.resolveSibling(""));
        }
        libraries.addAll(Search.NVRTC.folders(host));
        for (Path library : libraries) {
            for (String way : List.of("../include", "../../cuda_runtime/include", "../../include")) {
                Path include = library.resolve(way).normalize();
                if (Files.isRegularFile(include.resolve(LANDMARK))) {
                    return new ToolkitHeaders(withCompanions(include));
                }
            }
        }
        return new ToolkitHeaders(List.of());
    }

    /** CUDA 13 keeps its C++ libraries in a folder of their own, and CUDA 12's wheels each have one. */
    private static List<Path> withCompanions(Path include) {
        List<Path> folders = new ArrayList<>(List.of(include));
        for (String way : List.of("cccl", "../../cuda_cccl/include", "../../cuda_nvcc/include")) {
            Path companion = include.resolve(way).normalize();
            if (Files.isDirectory(companion)) {
                folders.add(companion);
            }
        }
        return List.copyOf(folders);
    }

    /** Text that changes when the headers are replaced by another version. */
    public String identity() {
        if (includeFolders.isEmpty()) {
            return "";
        }
        File landmark = includeFolders.getFirst().resolve(LANDMARK).toFile();
        return includeFolders + " " + landmark.length() + " " + landmark.lastModified();
    }
}
