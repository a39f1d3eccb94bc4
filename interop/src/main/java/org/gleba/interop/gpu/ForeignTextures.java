package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.backend.DriverTextures;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.TextureType;

/** The textures and samplers among the arguments of one launch of a {@link ForeignKernel}. */
public final class ForeignTextures {
    private final List<Given> textures = new ArrayList<>();
    private final List<Settings> samplers = new ArrayList<>();

    /** What the kernel takes a texture as. */
    public enum Role {
        SAMPLED,
        WRITTEN,
        /** Only for its settings. */
        SAMPLER
    }

    private record Given(Texture texture, Role role, int position, int at) {}

    private record Settings(Sampling sampling, int at) {}

    ForeignTextures() {}

    /** For the parameter at {@code position}; the handle goes at the byte {@code at} among the arguments'. */
    public void add(int position, int at, Texture texture, Role role) {
        textures.add(new Given(texture, role, position, at));
    }

    public void addSampler(int at, Sampling sampling) {
        samplers.add(new Settings(sampling, at));
    }

    /** Brings the images up to date and fills in the handles. The caller holds the lock until it has launched. */
    void place(ForeignKernel kernel, ForeignArguments arguments, Stream stream) {
        DeviceContext context = stream.context();
        DriverTextures hardware = context.driver.textures();
        if (hardware == null) {
            throw new GlebaError(ErrorKind.DEVICE, context.device().id() + " has no images or samplers");
        }
        for (Given given : textures) {
            given.texture().requireUsableIn(context);
            requireSamplable(kernel, given, hardware);
            if (given.role() == Role.SAMPLER) {
                addSampler(given.at(), given.texture().type().sampling());
                continue;
            }
            boolean written = given.role() == Role.WRITTEN;
            Image image = given.texture().image(written, stream);
            // Claiming the image settles its handles.
            image.proxy.allocation.claim();
            arguments.put(given.at(), Long.BYTES, written ? image.driver.surface() : image.driver.handle());
            arguments.order(given.position(), image.proxy, written);
        }
        for (Settings settings : samplers) {
            arguments.put(settings.at(), Long.BYTES, hardware.sampler(settings.sampling()));
        }
    }

    /** Gleba's own kernels would sample in software, but a module's has only the hardware. */
    private static void requireSamplable(ForeignKernel kernel, Given given, DriverTextures hardware) {
        TextureType type = given.texture().type();
        GlebaError obstacle = given.role() == (hardware.imagesCarrySampling() ? Role.SAMPLED : Role.SAMPLER)
                ? TextureRules.obstacle(type.format(), type.sampling(), hardware)
                : null;
        if (obstacle != null) {
            String subject = kernel.subject(
                    given.position(), kernel.parameters().get(given.position()).name());
            throw new GlebaError(ErrorKind.TYPE, subject + ": " + obstacle.getMessage(), obstacle.hint());
        }
    }
}
