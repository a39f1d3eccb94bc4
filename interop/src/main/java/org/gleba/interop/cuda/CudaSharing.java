package org.gleba.interop.cuda;

import java.lang.foreign.Arena;
import java.util.List;
import org.gleba.interop.backend.DriverGraphics;
import org.gleba.interop.backend.DriverResource;
import org.gleba.interop.cuda.bindings.Cuda;
import org.gleba.interop.cuda.bindings.CudaGraphics;
import org.gleba.interop.error.DeviceLost;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.interop.loader.Drivers;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/** OpenGL's and Direct3D's objects as CUDA's graphics resources. */
final class CudaSharing implements DriverGraphics {
    private final CudaContext context;
    private final Slots out = new Slots(Arena.ofAuto(), 1);
    private Slots list = out;
    private int room = 1;

    CudaSharing(CudaContext context) {
        this.context = context;
    }

    @Override
    public @Nullable DriverResource registerBuffer(int name) {
        context.enter();
        int flags = CudaGraphics.CU_GRAPHICS_REGISTER_FLAGS_NONE;
        return registered(CudaGraphics.cuGraphicsGLRegisterBuffer(out.address(0), name, flags), null);
    }

    @Override
    public @Nullable DriverResource registerTexture(int name, int target, DriverResource.Texels texels) {
        // The driver documents neither textures of one axis nor signed fractions.
        TexelFormat format = texels.format();
        if (texels.size().axes() == 1 || (format.scaled() && format.channel().isSigned())) {
            return null;
        }
        context.enter();
        int flags = CudaGraphics.CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST;
        return registered(CudaGraphics.cuGraphicsGLRegisterImage(out.address(0), name, target, flags), texels);
    }

    /** The driver has many ways to refuse, as when OpenGL runs on another GPU. A copy serves in each case. */
    private @Nullable DriverResource registered(int status, DriverResource.@Nullable Texels texels) {
        if (status == Cuda.CUDA_SUCCESS) {
            return new CudaResource(context, out.get(0), texels, false);
        } else if (CudaStatus.error(status, "share an OpenGL object") instanceof DeviceLost lost) {
            throw lost;
        }
        return null;
    }

    @Override
    public @Nullable DriverResource registerDirect3d(
            int version, long pointer, DriverResource.@Nullable Texels texels) {
        if (!Drivers.CUDA.has("cuGraphicsD3D" + version + "RegisterResource")) {
            return null;
        }
        context.enter();
        int flags = texels == null
                ? CudaGraphics.CU_GRAPHICS_REGISTER_FLAGS_NONE
                : CudaGraphics.CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST;
        int status = switch (version) {
            case 9 -> CudaGraphics.cuGraphicsD3D9RegisterResource(out.address(0), pointer, flags);
            case 10 -> CudaGraphics.cuGraphicsD3D10RegisterResource(out.address(0), pointer, flags);
            default -> CudaGraphics.cuGraphicsD3D11RegisterResource(out.address(0), pointer, flags);
        };
        CudaStatus.check(status, "register the Direct3D " + version + " resource");
        return new CudaResource(context, out.get(0), texels, true);
    }

    @Override
    public void map(long stream, List<DriverResource> resources) {
        context.enter();
        int status = CudaGraphics.cuGraphicsMapResources(resources.size(), handles(resources), stream);
        CudaStatus.check(status, "map a graphics resource");
        try {
            for (DriverResource resource : resources) {
                ((CudaResource) resource).locate();
            }
        } catch (GlebaError failure) {
            CudaGraphics.cuGraphicsUnmapResources(resources.size(), handles(resources), stream);
            throw failure;
        }
    }

    @Override
    public void unmap(long stream, List<DriverResource> resources) {
        context.enter();
        int status = CudaGraphics.cuGraphicsUnmapResources(resources.size(), handles(resources), stream);
        CudaStatus.check(status, "unmap a graphics resource");
    }

    private long handles(List<DriverResource> resources) {
        if (resources.size() > room) {
            room = 2 * resources.size();
            list = new Slots(Arena.ofAuto(), room);
        }
        for (int i = 0; i < resources.size(); i++) {
            list.set(i, ((CudaResource) resources.get(i)).registered());
        }
        return list.address(0);
    }
}
