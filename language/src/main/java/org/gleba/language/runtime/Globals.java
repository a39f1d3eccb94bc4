package org.gleba.language.runtime;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.gleba.language.kernel.Outer;
import org.gleba.language.values.Lease;
import org.jspecify.annotations.Nullable;

/** The top-level names of a context's evaluations, or of one imported file. */
public final class Globals extends Namespace implements Written {
    private final GlebaContext context;
    private final String label;
    private final Map<String, Global> globals = new LinkedHashMap<>();

    public Globals(GlebaContext context, String label) {
        this.context = context;
        this.label = label;
    }

    public GlebaContext context() {
        return context;
    }

    public synchronized Global global(String name) {
        Global global = globals.get(name);
        if (global == null) {
            global = new Global(name);
            globals.put(name, global);
        }
        return global;
    }

    @TruffleBoundary
    public void define(Global global, Object value, boolean asVariable) {
        boolean hides = global.get() != null || context.builtins().isInUse(global.name());
        global.define(value, asVariable);
        if (hides) {
            context.nameRedefined();
        }
    }

    /** Every name that a script has used, whether or not it is defined. */
    public synchronized List<String> mentionedNames() {
        return List.copyOf(globals.keySet());
    }

    private synchronized @Nullable Global defined(String name) {
        Global global = globals.get(name);
        return global == null || global.get() == null ? null : global;
    }

    /** For a glance by a tool, which must not keep the value. */
    public @Nullable Object peek(String name) {
        Global global = defined(name);
        return global == null ? null : global.get();
    }

    @Override
    public @Nullable Object member(String name) {
        Global global = defined(name);
        Object value = global == null ? null : global.read();
        return value == null ? null : Lease.escape(value);
    }

    @Override
    public boolean setMember(String name, Object value) {
        Global global = defined(name);
        if (global == null || !global.isVariable()) {
            return false;
        }
        global.set(Lease.escape(value));
        return true;
    }

    @Override
    public synchronized List<String> memberNames() {
        List<String> names = new ArrayList<>();
        for (Global global : globals.values()) {
            if (global.get() != null) {
                names.add(global.name());
            }
        }
        return names;
    }

    @Override
    public @Nullable Outer lookup(String name) {
        Global global = defined(name);
        return global == null ? null : Outers.ofCell(global, global.isVariable());
    }

    @Override
    public String sourceKey() {
        return "namespace";
    }

    @Override
    public List<Binding> bindings() {
        List<Binding> bindings = new ArrayList<>();
        for (String name : new TreeSet<>(memberNames())) {
            bindings.add(new Binding(name, Objects.requireNonNull(peek(name)), isAssignable(name)));
        }
        return bindings;
    }

    @Override
    public String repr() {
        return "<namespace " + label + ">";
    }

    @Override
    public boolean isAssignable(String name) {
        Global global = defined(name);
        return global != null && global.isVariable();
    }
}
