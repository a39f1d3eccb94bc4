package org.gleba.interop.loader;

import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.gleba.interop.backend.Backend.Finding;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** A library that is looked for when it is first needed, and then stays loaded. */
public final class NativeLibrary {
    private final Search search;
    private final Host host;
    private final List<String> refused = new ArrayList<>();
    private List<String> lastResorts = List.of();
    private boolean searched;
    private @Nullable SymbolLookup symbols;
    private String location = "";

    NativeLibrary(Search search, Host host) {
        this.search = search;
        this.host = host;
    }

    /** Puts the files whose names have one of these endings behind all others. */
    public synchronized void tryLast(List<String> endings) {
        lastResorts = endings;
    }

    /** Loads the library, or gives a {@code device} error that says what was tried. */
    public synchronized void require() {
        if (load() == null) {
            throw missing();
        }
    }

    /** Whether the library loads, and has this function. EGL and OpenGL claim to have any: ask for an extension. */
    public synchronized boolean has(String function) {
        SymbolLookup loaded = load();
        return loaded != null && loaded.find(function).isPresent();
    }

    public synchronized Finding finding() {
        boolean found = load() != null;
        return new Finding(search.title, found, found ? location : attempts());
    }

    /** Text that changes when the library is replaced, found without loading it; null if only the system knows it. */
    public synchronized @Nullable String fileIdentity() {
        for (String candidate : symbols != null ? List.of(location) : candidates()) {
            File file = new File(candidate);
            if (file.isAbsolute() && file.isFile()) {
                return candidate + " " + file.length() + " " + file.lastModified();
            }
        }
        return null;
    }

    /** Never fails, since class initialisers call it: a function that is missing throws when it is called. */
    public synchronized MethodHandle link(String name, FunctionDescriptor descriptor, Linker.Option... options) {
        SymbolLookup loaded = load();
        Optional<MemorySegment> address = loaded == null ? Optional.empty() : loaded.find(name);
        if (address.isPresent()) {
            return Linker.nativeLinker().downcallHandle(address.get(), descriptor, options);
        }
        GlebaError error = loaded == null
                ? missing()
                : new GlebaError(
                        ErrorKind.DEVICE,
                        "function " + name + " is missing from " + location,
                        "a newer version of " + search.title + " is needed");
        MethodType type = descriptor.toMethodType();
        MethodHandle thrower = MethodHandles.throwException(type.returnType(), GlebaError.class);
        return MethodHandles.dropArguments(thrower.bindTo(error), 0, type.parameterList());
    }

    /** Files that exist, and bare names for the system's loader, in the order in which they are tried. */
    List<String> candidates() {
        String override = host.variable(search.override);
        if (override != null) {
            File file = new File(override);
            return List.of(file.getParent() == null ? override : file.getAbsolutePath());
        }
        List<String> names = search.names(host);
        Set<String> all = new LinkedHashSet<>(search.systemFirst() ? names : List.of());
        for (Path folder : search.folders(host)) {
            for (String name : names) {
                if (Files.isRegularFile(folder.resolve(name))) {
                    all.add(folder.resolve(name).toString());
                }
            }
        }
        all.addAll(names);
        List<String> ordered = new ArrayList<>();
        List<String> last = new ArrayList<>();
        for (String candidate : all) {
            (isLastResort(candidate) ? last : ordered).add(candidate);
        }
        ordered.addAll(last);
        return ordered;
    }

    private boolean isLastResort(String candidate) {
        for (String ending : lastResorts) {
            if (candidate.endsWith(ending)) {
                return true;
            }
        }
        return false;
    }

    private @Nullable SymbolLookup load() {
        if (!searched) {
            searched = true;
            // The system's usual answer saves a walk through the folders.
            boolean usual = search.systemFirst() && host.variable(search.override) == null;
            if (!usual || !loadFirstOf(search.names(host))) {
                loadFirstOf(candidates());
            }
        }
        return symbols;
    }

    private boolean loadFirstOf(List<String> candidates) {
        for (String candidate : candidates) {
            if (refused.contains(candidate)) {
                continue;
            }
            for (Path file : Host.absolute(candidate)) {
                for (Path dependency : search.dependencies(file)) {
                    open(dependency.toString());
                }
            }
            if (search.bypassesLibjsig(host)) {
                Libc.openPastPreloads(candidate);
            }
            symbols = open(candidate);
            if (symbols != null) {
                symbols = ResolvedSymbols.of(symbols, search.resolvers());
                location = candidate;
                String folder = new File(candidate).getParent();
                for (Path companion : search.companions(host, Host.absolute(folder == null ? "" : folder))) {
                    open(companion.toString());
                }
                return true;
            }
            refused.add(candidate);
        }
        return false;
    }

    /** Loads a library for good, by path or bare name; null if that fails. */
    public static @Nullable SymbolLookup open(String library) {
        try {
            return SymbolLookup.libraryLookup(library, Arena.global());
        } catch (IllegalArgumentException | IllegalCallerException _) {
            return null;
        }
    }

    private GlebaError missing() {
        return new GlebaError(ErrorKind.DEVICE, "cannot load " + search.title, attempts());
    }

    private String attempts() {
        String tried = "tried " + String.join(", ", refused);
        if (host.variable(search.override) != null) {
            return tried + ", which " + search.override + " names; correct that variable or unset it";
        }
        Set<String> folders = new LinkedHashSet<>();
        for (Path folder : search.folders(host)) {
            if (Files.isDirectory(folder)) {
                folders.add(folder.toString());
            }
        }
        return tried + " on the system's paths" + (folders.isEmpty() ? "" : " and in " + String.join(", ", folders))
                + "; " + search.advice + ", or set " + search.override + " to the library's path";
    }
}
