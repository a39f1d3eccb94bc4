package org.gleba.interop.gpu;

import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.gleba.interop.backend.KernelFacts;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** Asks the driver about a kernel, generated or foreign. */
public final class KernelInspector {
    private final DeviceContext context;
    private final String name;
    private final boolean takesShared;
    private final Supplier<KernelFacts> source;

    /**
     * How blocks of one size fill the device.
     *
     * @param occupancy null if the driver cannot tell
     * @param units the device's compute units
     */
    public record Fit(int block, KernelFacts.@Nullable Occupancy occupancy, int units) {}

    /** {@code source} runs with the context's lock held, and refuses a kernel that is closed. */
    KernelInspector(DeviceContext context, String name, boolean takesShared, Supplier<KernelFacts> source) {
        this.context = context;
        this.name = name;
        this.takesShared = takesShared;
        this.source = source;
    }

    public Map<String, Object> attributes() {
        return ask(this::attributesOf);
    }

    private Map<String, Object> attributesOf(KernelFacts facts) {
        Map<String, Object> attributes = facts.attributes();
        if (!takesShared) {
            attributes.put(KernelFacts.MAX_DYNAMIC_SHARED, 0L);
        }
        return attributes;
    }

    /** A null {@code block} asks for the one that keeps the device busiest. */
    public Fit fit(LaunchSize.@Nullable Extent block, long sharedBytes) {
        return ask(facts -> {
            Map<String, Object> attributes = attributesOf(facts);
            long mostShared = (Long) Objects.requireNonNull(attributes.get(KernelFacts.MAX_DYNAMIC_SHARED));
            long maxBlock = (Long) Objects.requireNonNull(attributes.get(KernelFacts.MAX_BLOCK));
            if (sharedBytes > mostShared) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "kernel " + name + " can take at most " + mostShared + " bytes as shared:, not " + sharedBytes);
            }
            int threads;
            if (block == null) {
                threads = facts.suggestedBlock((int) sharedBytes);
            } else {
                LaunchSize.checkBlock(block, name, context.device().info(), (int) maxBlock);
                threads = (int) (block.x() * block.y() * block.z());
            }
            int units = context.device().info().computeUnits();
            return new Fit(threads, facts.occupancy(threads, (int) sharedBytes), units);
        });
    }

    private <T> T ask(Function<KernelFacts, T> question) {
        context.enter();
        try {
            return question.apply(source.get());
        } finally {
            context.exit();
        }
    }
}
