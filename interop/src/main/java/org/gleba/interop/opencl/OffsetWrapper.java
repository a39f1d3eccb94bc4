package org.gleba.interop.opencl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.gleba.interop.backend.PointerArgument;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.foreign.ForeignType;
import org.gleba.interop.ir.Scalar;

/**
 * A kernel that adds an offset to each pointer and calls the user's. It serves pointers at which no sub-buffer can
 * start, with nothing copied, so that views may overlap as they do in CUDA.
 */
final class OffsetWrapper {
    static final String SYMBOL = "__gleba_with_offsets";

    private OffsetWrapper() {}

    /** Its parameters are the kernel's own, and then the offsets. */
    static String text(BuiltModule.Entry kernel) {
        List<String> parameters = new ArrayList<>();
        List<String> offsets = new ArrayList<>();
        List<String> arguments = new ArrayList<>();
        for (int i = 0; i < kernel.parameters().size(); i++) {
            String name = "__gleba_" + i;
            parameters.add(kernel.spellings().get(i) + " " + name);
            if (kernel.parameters().get(i).type() instanceof ForeignType.Pointer pointer) {
                String space = pointer.constant() ? "__constant" : "__global";
                offsets.add("unsigned long " + name + "_offset");
                arguments.add("(" + space + " void *)((" + space + " char *)" + name + " + " + name + "_offset)");
            } else {
                arguments.add(name);
            }
        }
        parameters.addAll(offsets);
        return TypeProbe.START + "#undef " + kernel.symbol() + "\n__kernel void " + SYMBOL + "("
                + String.join(", ", parameters) + ") {\n" + kernel.symbol() + "(" + String.join(", ", arguments)
                + ");\n}\n";
    }

    static List<ForeignType> types(List<ForeignType> own, int pointers) {
        List<ForeignType> types = new ArrayList<>(own);
        types.addAll(Collections.nCopies(pointers, new ForeignType.Value(CLayout.of(Scalar.U64))));
        return types;
    }

    /** Moves each pointer's offset to one of the last words, which follow a copy of the kernel's own. */
    static void moveOffsets(PointerArgument[] pointers, long alignment, long[] words) {
        int next = words.length - pointers.length;
        for (PointerArgument pointer : pointers) {
            long offset = pointer.offset(words);
            long moved = pointer.type().constant() ? offset % alignment : offset;
            pointer.set(words, pointer.memory(words), offset - moved, pointer.bytes(words) + moved);
            words[next++] = moved;
        }
    }
}
