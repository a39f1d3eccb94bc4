package org.gleba.language.device;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gleba.interop.backend.KernelFacts.Occupancy;
import org.gleba.interop.backend.Preferences;
import org.gleba.interop.gpu.KernelInspector;
import org.gleba.interop.gpu.LaunchSize;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.jspecify.annotations.Nullable;

/** The members that tell and steer how a kernel of either kind uses the device. */
interface Tunable {
    KernelInspector inspector();

    void prefer(Preferences preferences);

    /** A kernel's own member names, and these. */
    static List<String> membersAfter(String... own) {
        List<String> names = new ArrayList<>(Arrays.asList(own));
        names.addAll(List.of("attributes", "occupancy", "prefer"));
        return names;
    }

    static MapValue attributes(Tunable kernel) {
        return DeviceFacts.toMap(kernel.inspector().attributes());
    }

    static @Nullable Builtin method(String name) {
        return switch (name) {
            case "occupancy" ->
                new Builtin(
                        name,
                        "block = nil, shared = 0",
                        "How blocks of this size fill the device: .block .blocks_per_unit .grid .fraction. Without"
                                + " a block, the size that keeps it busiest.",
                        Tunable::occupancy);
            case "prefer" ->
                new Builtin(
                        name,
                        "*, cache = nil, bank_size = nil, carveout = nil",
                        "Hints for a CUDA GPU's on-chip memory: " + Hints.HELP
                                + "; carveout is the percentage for shared memory.",
                        arguments -> {
                            arguments.self(Tunable.class).prefer(Hints.withCarveout(arguments));
                            return Nil.VALUE;
                        });
            default -> null;
        };
    }

    private static MapValue occupancy(Arguments arguments) {
        LaunchSize.Extent block = arguments.has(0) ? LaunchOptions.extent("block", arguments.get(0)) : null;
        long shared = arguments.has(1) ? LaunchOptions.count("shared", arguments.get(1)) : 0;
        KernelInspector.Fit fit = arguments.self(Tunable.class).inspector().fit(block, shared);
        MapValue answer = new MapValue().put("block", (long) fit.block());
        Occupancy occupancy = fit.occupancy();
        if (occupancy == null) {
            return answer.put("blocks_per_unit", Nil.VALUE)
                    .put("grid", Nil.VALUE)
                    .put("fraction", Nil.VALUE);
        }
        long blocks = occupancy.blocksPerUnit();
        return answer.put("blocks_per_unit", blocks)
                .put("grid", blocks * fit.units())
                .put("fraction", occupancy.fraction());
    }
}
