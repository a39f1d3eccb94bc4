package org.gleba.interop.cuda;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.backend.DriverModule;
import org.gleba.interop.backend.VariableUse;
import org.gleba.interop.cuda.LoadedImage.Memory;
import org.gleba.interop.cuda.code.CppName;
import org.gleba.interop.cuda.code.Redirection;
import org.gleba.interop.cuda.code.TypeText;
import org.gleba.interop.cuda.code.UserNames;
import org.gleba.interop.cuda.code.VariableEntry;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/**
 * The one home of each of a module's variables. A template's instance is loaded apart from the module with copies of
 * them, so it is pointed at the homes of those that it may write, and its constants are copied before each launch.
 */
final class ModuleVariables {
    private final CudaContext context;
    private final LoadedImage base;
    private final Map<String, VariableEntry> entries = new LinkedHashMap<>();
    private final Map<String, VariableEntry> bySymbol = new HashMap<>();
    private final List<String> listed = new ArrayList<>();
    private final Map<String, Memory> homes = new HashMap<>();

    ModuleVariables(CudaContext context, LoadedImage base, List<VariableEntry> variables) {
        this.context = context;
        this.base = base;
        for (VariableEntry variable : variables) {
            bySymbol.put(variable.symbol(), variable);
            if (entries.putIfAbsent(variable.name(), variable) == null && variable.listed()) {
                listed.add(variable.name());
            }
        }
    }

    List<String> names() {
        return Collections.unmodifiableList(listed);
    }

    /** {@code unlisted} is whether the driver may know of more, as it does for compressed code. */
    DriverModule.@Nullable Global find(String name, boolean unlisted) {
        String full = UserNames.resolve(name, listed, "global");
        VariableEntry entry = entries.get(full == null ? name : full);
        Memory home = null;
        if (entry != null) {
            home = base.variable(entry.symbol());
        } else if (unlisted && !name.isEmpty() && name.indexOf('\0') < 0) {
            home = base.variable(CppName.mangleVariable(name));
        }
        return home == null ? null : TypeText.variable(entry == null ? "" : entry.type(), home.address(), home.bytes());
    }

    /** Of a kernel that reaches no variables but these. */
    static VariableUse useOf(List<VariableEntry> reached) {
        VariableUse use = VariableUse.NONE;
        for (VariableEntry variable : reached) {
            if (!variable.constant()) {
                return VariableUse.WRITES;
            }
            use = VariableUse.READS;
        }
        return use;
    }

    VariableUse useOfAll() {
        return useOf(List.copyOf(bySymbol.values()));
    }

    /** What the compiler made up, such as a string's bytes, is no variable. */
    VariableUse useOfSymbols(List<String> symbols) {
        List<VariableEntry> reached = new ArrayList<>();
        for (String symbol : symbols) {
            VariableEntry variable = bySymbol.get(symbol);
            if (variable != null) {
                reached.add(variable);
            }
        }
        return useOf(reached);
    }

    /** Joins an instance to the homes, and gives the constants that its launches must copy. */
    List<CudaFunction.Mirror> share(LoadedImage instance, List<VariableEntry> used) {
        List<CudaFunction.Mirror> mirrors = new ArrayList<>();
        List<Long> addresses = new ArrayList<>();
        for (VariableEntry variable : used) {
            Memory own = required(instance, variable.symbol());
            Memory home = homeOf(variable, own);
            if (!variable.constant()) {
                addresses.add(home.address());
            } else if (home.address() != own.address()) {
                mirrors.add(
                        new CudaFunction.Mirror(own.address(), home.address(), Math.min(own.bytes(), home.bytes())));
            }
        }
        if (!addresses.isEmpty()) {
            fill(required(instance, Redirection.TABLE), addresses);
        }
        return mirrors;
    }

    /** A variable that the module lacks, such as a template's, is at home in the first instance that uses it. */
    private Memory homeOf(VariableEntry variable, Memory own) {
        Memory home = homes.get(variable.name());
        if (home == null) {
            VariableEntry original = entries.get(variable.name());
            home = original == null ? own : required(base, original.symbol());
            homes.put(variable.name(), home);
        }
        return home;
    }

    private static Memory required(LoadedImage image, String symbol) {
        Memory memory = image.variable(symbol);
        if (memory == null) {
            throw new GlebaError(
                    ErrorKind.DEVICE,
                    "the driver cannot find the variable `" + CppName.of(symbol).name()
                            + "`, which a template must share with its module",
                    "instantiate the template in the source, so that it is compiled with the module");
        }
        return memory;
    }

    private void fill(Memory table, List<Long> addresses) {
        try (Arena arena = Arena.ofConfined()) {
            Slots words = new Slots(arena, addresses.size());
            for (int i = 0; i < addresses.size(); i++) {
                words.set(i, addresses.get(i));
            }
            // No stream of Gleba's waits for the default one, so the host does.
            context.copy(0, table.address(), 0, words.address(0), 0, table.bytes());
            long copied = context.record(0, false);
            try {
                context.awaitEvent(copied);
            } finally {
                context.destroyEvent(copied);
            }
        }
    }
}
