package org.gleba.language.nodes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.gleba.language.runtime.Globals;
import org.gleba.language.runtime.Local;
import org.jspecify.annotations.Nullable;

/**
 * The names of one block. Code sees a name after its declaration; a function sees it earlier too, since it may be
 * called later. A file's outermost scope has no locals: its names are {@link Globals}.
 */
final class Scope {
    private final @Nullable Scope parent;
    private final int outerCount;
    private final FrameLayout layout;
    private final Globals globals;
    private final Map<String, Local> locals = new LinkedHashMap<>();
    private final Set<String> declared = new LinkedHashSet<>();
    private final Set<String> functions = new HashSet<>();
    private final Holdings holdings = new Holdings();

    Scope(Globals globals) {
        this(null, new FrameLayout(null), globals);
    }

    private Scope(@Nullable Scope parent, FrameLayout layout, Globals globals) {
        this.parent = parent;
        this.outerCount = parent == null ? 0 : parent.declaredCount();
        this.layout = layout;
        this.globals = globals;
    }

    Scope innerBlock() {
        return new Scope(this, layout, globals);
    }

    Scope innerFunction() {
        return new Scope(this, new FrameLayout(layout), globals);
    }

    boolean isTopLevel() {
        return parent == null;
    }

    /** Whether its names are a function's parameters. */
    boolean isFunction() {
        return parent != null && parent.layout != layout;
    }

    Scope outer() {
        return Objects.requireNonNull(parent);
    }

    /** How many names the outer scope had declared where this one begins. */
    int outerCount() {
        return outerCount;
    }

    FrameLayout layout() {
        return layout;
    }

    Globals globals() {
        return globals;
    }

    /** Makes room for a name whose declaration is still to come. */
    Local announce(String name, Local.Kind kind) {
        Local local = locals.get(name);
        if (local == null) {
            local = new Local(name, layout.newSlot(), kind);
            locals.put(name, local);
        }
        return local;
    }

    void announceFunction(String name) {
        functions.add(name);
    }

    /** Whether the name is that of a function which a block of this frame declares further down. */
    boolean awaitsFunction(String name) {
        for (Scope scope = this; scope != null && scope.layout == layout; scope = scope.parent) {
            if (scope.declared.contains(name)) {
                return false;
            } else if (scope.functions.contains(name)) {
                return true;
            }
        }
        return false;
    }

    /** Whether this block or one around it declares the name at any point, once the file has been built. */
    boolean declares(String name) {
        return declared.contains(name) || (parent != null && parent.declares(name));
    }

    int declaredCount() {
        return declared.size();
    }

    /** The first {@code count} names that the block declares, without the placeholder. */
    List<Local> firstDeclared(int count) {
        return declared.stream()
                .limit(count)
                .filter(name -> !name.equals("_"))
                .map(name -> Objects.requireNonNull(locals.get(name)))
                .toList();
    }

    /** False if the block has declared the name already. */
    boolean declare(String name) {
        return declared.add(name) || name.equals("_");
    }

    /** Null for a top-level or built-in name. */
    @Nullable
    CellAccess resolve(String name) {
        for (Scope scope = this; scope != null; scope = scope.parent) {
            Local local = scope.locals.get(name);
            if (local != null && (scope.layout != layout || scope.declared.contains(name))) {
                return layout.access(local, scope.layout);
            }
        }
        return null;
    }

    /** The holdings of the block that has declared a name. */
    Holdings holdingsOf(Local local) {
        return parent == null || locals.get(local.name()) == local ? holdings : parent.holdingsOf(local);
    }

    /** For the node that ends this block, once it has been built. */
    Holdings finishHoldings() {
        holdings.setSlots(slots(false));
        return holdings;
    }

    int[] capturedSlots() {
        return slots(true);
    }

    private int[] slots(boolean captured) {
        int[] slots = new int[locals.size()];
        int count = 0;
        for (Local local : locals.values()) {
            if (local.isCaptured() == captured) {
                slots[count++] = local.slot();
            }
        }
        return Arrays.copyOf(slots, count);
    }

    /** The nearest first. */
    List<String> visibleNames() {
        List<String> names = new ArrayList<>();
        for (Scope scope = this; scope != null; scope = scope.parent) {
            names.addAll(scope.locals.keySet());
        }
        names.addAll(globals.memberNames());
        names.addAll(globals.context().builtins().memberNames());
        return names;
    }
}
