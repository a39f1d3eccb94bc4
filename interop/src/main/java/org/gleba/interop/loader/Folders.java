package org.gleba.interop.loader;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.gleba.interop.loader.Host.Family;

/** The folders that installers put NVIDIA's libraries in, most deliberate choice first. */
final class Folders {
    private final Host host;
    private final boolean windows;

    Folders(Host host) {
        this.host = host;
        this.windows = host.family() == Family.WINDOWS;
    }

    /** Where containers and WSL mount the driver. */
    List<Path> driver() {
        return windows
                ? List.of()
                : under(List.of(host.root()), "usr/local/nvidia/lib64", "usr/local/nvidia/lib", "usr/lib/wsl/lib");
    }

    /** The toolkits that the user has named or activated. */
    List<Path> chosenToolkits() {
        return libraries(host.folders("CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"));
    }

    List<Path> installedToolkits() {
        List<Path> toolkits = new ArrayList<>();
        if (windows) {
            for (Path programs : host.folders("ProgramFiles")) {
                toolkits.addAll(children(programs.resolve("NVIDIA GPU Computing Toolkit/CUDA"), "v"));
            }
        } else {
            toolkits.add(host.root().resolve("usr/local/cuda"));
            toolkits.addAll(children(host.root().resolve("usr/local"), "cuda-"));
            toolkits.add(host.root().resolve("opt/cuda"));
        }
        return libraries(toolkits);
    }

    /** CUDA 13's wheels share one folder; CUDA 12's have one for each {@code component}. */
    List<Path> wheels(String component) {
        List<Path> folders = new ArrayList<>();
        for (Path packages : sitePackages()) {
            Path nvidia = packages.resolve("nvidia");
            if (Files.isDirectory(nvidia)) {
                List<Path> wheels = children(nvidia, "cu1");
                wheels.add(nvidia.resolve(component));
                folders.addAll(windows ? under(wheels, "bin/x86_64", "bin") : under(wheels, "lib"));
            }
        }
        return folders;
    }

    /** Where the system's own loader is most likely to look. */
    List<Path> system() {
        if (windows) {
            return host.folders("PATH");
        }
        List<Path> folders = host.folders("LD_LIBRARY_PATH");
        folders.addAll(under(List.of(host.root()), "usr/lib/" + processor() + "-linux-gnu", "usr/lib64", "usr/lib"));
        return folders;
    }

    private List<Path> libraries(List<Path> toolkits) {
        return windows
                ? under(toolkits, "bin/x64", "bin", "Library/bin/x64", "Library/bin")
                : under(toolkits, "lib64", "lib", "targets/" + processor() + "-linux/lib");
    }

    private List<Path> sitePackages() {
        List<Path> sites = new ArrayList<>();
        for (Path prefix : pythonPrefixes()) {
            if (windows) {
                sites.add(prefix.resolve("Lib/site-packages"));
            } else {
                sites.addAll(under(children(prefix.resolve("lib"), "python3"), "site-packages", "dist-packages"));
            }
        }
        for (Path data : host.folders("APPDATA")) {
            sites.addAll(under(children(data.resolve("Python"), "Python3"), "site-packages"));
        }
        return sites;
    }

    private List<Path> pythonPrefixes() {
        List<Path> prefixes = host.folders("VIRTUAL_ENV", "CONDA_PREFIX");
        for (Path programs : host.folders("PATH")) {
            Path parent = programs.getParent();
            if (parent != null && hasPython(programs) && !prefixes.contains(parent)) {
                prefixes.add(parent);
                if (windows) {
                    prefixes.add(programs);
                }
            }
        }
        prefixes.addAll(host.folders("PYTHONUSERBASE"));
        prefixes.addAll(under(Host.absolute(host.home()), ".local"));
        prefixes.add(host.root().resolve("usr/local"));
        return prefixes;
    }

    private boolean hasPython(Path programs) {
        return windows
                ? Files.exists(programs.resolve("python.exe"))
                : Files.exists(programs.resolve("python3")) || Files.exists(programs.resolve("python"));
    }

    private static String processor() {
        String architecture = System.getProperty("os.arch");
        return architecture.equals("amd64") ? "x86_64" : architecture;
    }

    private static List<Path> under(List<Path> parents, String... names) {
        List<Path> paths = new ArrayList<>();
        for (Path parent : parents) {
            for (String name : names) {
                paths.add(parent.resolve(name));
            }
        }
        return paths;
    }

    /** In falling order of name, which puts later versions first. */
    static List<Path> children(Path folder, String prefix) {
        List<Path> children = new ArrayList<>();
        String[] names = folder.toFile().list();
        if (names != null) {
            Arrays.sort(names, Collections.reverseOrder());
            for (String name : names) {
                if (name.startsWith(prefix)) {
                    children.addAll(Host.absolute(folder + "/" + name));
                }
            }
        }
        return children;
    }
}
