package org.gleba.interop.cuda.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** Finds a module's kernels by the names that users give them. */
public final class KernelIndex {
    private final Map<String, List<KernelEntry>> byName = new LinkedHashMap<>();
    private final Map<String, KernelEntry> byOverload = new LinkedHashMap<>();
    private final Map<String, KernelEntry> bySymbol = new HashMap<>();
    private final Set<String> templates;
    private final Set<String> names = new LinkedHashSet<>();

    public KernelIndex(List<KernelEntry> kernels, List<String> templates) {
        this.templates = new LinkedHashSet<>(templates);
        for (KernelEntry kernel : kernels) {
            bySymbol.put(kernel.code().symbol(), kernel);
            // Of an instance that the source makes, the types are learnt when it is asked for.
            if (!kernel.name().contains("<") || !this.templates.contains(UserNames.stem(kernel.name()))) {
                byName.computeIfAbsent(kernel.name(), _ -> new ArrayList<>()).add(kernel);
                byOverload.put(kernel.name() + kernel.overload(), kernel);
            }
        }
        names.addAll(byName.keySet());
        names.addAll(templates);
    }

    public List<String> names() {
        return List.copyOf(names);
    }

    public boolean hasSymbol(String symbol) {
        return bySymbol.containsKey(symbol);
    }

    /** Null if no kernel that is ready has the name. A name that is not enough to choose by is an error. */
    public @Nullable KernelEntry find(String name) {
        String full = UserNames.resolve(name, names, "kernel");
        if (full == null) {
            String overload = UserNames.resolve(name, byOverload.keySet(), "kernel");
            return overload == null ? bySymbol.get(name) : byOverload.get(overload);
        }
        List<KernelEntry> overloads = byName.get(full);
        if (overloads == null) {
            throw new GlebaError(
                    ErrorKind.NAME,
                    "the kernel `" + full + "` is a template, and needs its arguments",
                    "give them with the name, as in .kernel(\"" + full + "<float>\")");
        }
        if (overloads.size() > 1) {
            throw UserNames.ambiguous(
                    name,
                    overloads.stream().map(kernel -> full + kernel.overload()).toList(),
                    "kernel");
        }
        return overloads.getFirst();
    }

    /** The name with the namespaces that it leaves out; null if the kernel that it starts with is not known. */
    public @Nullable String qualify(String name) {
        String stem = UserNames.stem(name);
        String full = UserNames.resolve(stem, names, "kernel");
        return full == null ? null : full + name.strip().substring(stem.length());
    }
}
