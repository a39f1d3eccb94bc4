package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.FrameDescriptor;
import com.oracle.truffle.api.frame.FrameSlotKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gleba.language.runtime.Globals;
import org.gleba.language.runtime.Local;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** The slots and captures of one function, kernel or file, while its tree is being built. */
final class FrameLayout {
    private final @Nullable FrameLayout outer;
    private final FrameDescriptor.Builder slots = FrameDescriptor.newBuilder();
    private final Map<Local, CellAccess> captures = new LinkedHashMap<>();
    private final List<CellAccess> sources = new ArrayList<>();

    private final Fusion fusion = new Fusion(newSlot());

    FrameLayout(@Nullable FrameLayout outer) {
        this.outer = outer;
    }

    Fusion fusion() {
        return fusion;
    }

    int newSlot() {
        return slots.addSlot(FrameSlotKind.Illegal, null, null);
    }

    /** How this function reaches a name that {@code owner} declared. The functions in between pass it on. */
    CellAccess access(Local local, FrameLayout owner) {
        if (owner == this) {
            return new CellAccess(local, CellAccess.OWN);
        }
        CellAccess access = captures.get(local);
        if (access == null) {
            local.markCaptured();
            sources.add(Objects.requireNonNull(outer).access(local, owner));
            access = new CellAccess(local, captures.size());
            captures.put(local, access);
        }
        return access;
    }

    CaptureNode capture(Span span, Globals globals) {
        return new CaptureNode(span, List.copyOf(captures.keySet()), sources.toArray(new CellAccess[0]), globals);
    }

    List<CellAccess> captures() {
        return List.copyOf(captures.values());
    }

    FrameDescriptor descriptor() {
        return slots.build();
    }
}
