package org.gleba.language.device;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gleba.interop.gpu.Listings;
import org.gleba.interop.ir.BufferType;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Program;
import org.gleba.language.kernel.Argument;
import org.gleba.language.kernel.KernelSignature;
import org.gleba.language.runtime.Globals;
import org.gleba.language.values.Errors;
import org.jspecify.annotations.Nullable;

/** The code that a script's fully typed kernels become for contiguous buffers: what {@code gleba emit} prints. */
public final class KernelListing {
    private KernelListing() {}

    public static String of(Globals globals, String targetName) {
        Listings listing = listing(targetName);
        StringBuilder notes = new StringBuilder();
        List<Program> programs = new ArrayList<>();
        for (String name : globals.memberNames()) {
            if (globals.member(name) instanceof KernelValue kernel) {
                List<Argument> arguments = declaredArguments(kernel.signature());
                if (arguments == null) {
                    notes.append("// ").append(name).append(" is left out: its code depends on its arguments.\n");
                } else {
                    programs.add(kernel.compile(arguments, listing.target()));
                }
            }
        }
        if (programs.isEmpty()) {
            return notes + "// There is no fully typed kernel.\n";
        }
        return notes + listing.of(programs);
    }

    /** The code of one top-level kernel, for the arguments of its latest launch if it has had one. */
    public static String ofOne(Globals globals, String name, String targetName) {
        Listings listing = listing(targetName);
        if (!(globals.peek(name) instanceof KernelValue kernel)) {
            throw Errors.value("'" + name + "' is not a kernel that is written in Gleba");
        }
        return listing.of(List.of(kernel.compile(kernel.typicalArguments(), listing.target())));
    }

    private static Listings listing(String targetName) {
        return Arrays.stream(Listings.values())
                .filter(candidate -> candidate.name().equalsIgnoreCase(targetName))
                .findFirst()
                .orElseThrow(() -> Errors.value("there is no target '" + targetName + "'"));
    }

    /** Null unless the kernel is fully typed. */
    static @Nullable List<Argument> declaredArguments(KernelSignature signature) {
        List<Argument> arguments = new ArrayList<>();
        for (KernelSignature.Slot slot : signature.parameters()) {
            DType dtype = slot.dtype();
            if (dtype == null || slot.constant()) {
                return null;
            }
            arguments.add(
                    slot.rank() == 0
                            ? new Argument.Value(dtype)
                            : new Argument.Buffer(new BufferType(dtype, slot.rank(), true, BufferType.Reach.NARROW)));
        }
        return arguments;
    }
}
