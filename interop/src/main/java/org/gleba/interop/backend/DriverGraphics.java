package org.gleba.interop.backend;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a context reaches a graphics API's objects in place. The context's rule about threads holds here too, and every
 * call that concerns an OpenGL object is made on the thread where its OpenGL context is current.
 */
public interface DriverGraphics {
    /** Whether the objects of the OpenGL context with that handle may be registered. */
    default boolean reaches(long glContext) {
        return true;
    }

    /** Null if the driver cannot share this OpenGL buffer, which then has to be copied. */
    @Nullable
    DriverResource registerBuffer(int name);

    /** Likewise for level 0 of a texture with that target. */
    @Nullable
    DriverResource registerTexture(int name, int target, DriverResource.Texels texels);

    /** A resource of Direct3D 9, 10 or 11, which is a buffer if it has no {@code texels}. Null without Direct3D. */
    default @Nullable DriverResource registerDirect3d(
            int version, long pointer, DriverResource.@Nullable Texels texels) {
        return null;
    }

    /** The stream's later work may use the resources, and comes after the graphics work so far. */
    void map(long stream, List<DriverResource> resources);

    /** Later graphics work may use the resources, and comes after the stream's work so far. */
    void unmap(long stream, List<DriverResource> resources);
}
