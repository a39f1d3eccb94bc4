package org.gleba.interop.cufft;

import java.lang.foreign.Arena;
import org.gleba.interop.backend.FourierLibrary;
import org.gleba.interop.cufft.bindings.Cufft;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.template.Layout;
import org.gleba.interop.loader.Drivers;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/** Makes cuFFT's plans, each of which belongs to the context that was current when it was made. */
public final class CufftPlans implements FourierLibrary {
    private final Runnable enterContext;

    private CufftPlans(Runnable enterContext) {
        this.enterContext = enterContext;
    }

    /** Null if cuFFT is missing. */
    public static @Nullable CufftPlans open(Runnable enterContext) {
        return Drivers.CUFFT.has("cufftMakePlanMany64") ? new CufftPlans(enterContext) : null;
    }

    @Override
    public @Nullable Plan plan(Layout layout) {
        enterContext.run();
        try (Arena arena = Arena.ofConfined()) {
            Slots slots = new Slots(arena, 3);
            if (Cufft.cufftCreate(slots.address(0)) != Cufft.CUFFT_SUCCESS) {
                return null;
            }
            int handle = slots.getInt(0);
            boolean wide = layout.part() == Scalar.F64;
            // The length also stands for the two storage sizes: were those null, cuFFT would ignore the strides.
            long length = slots.set(1, layout.length());
            // With a work area of its own, a plan could not run on two streams at once.
            int status = Cufft.cufftSetAutoAllocation(handle, 0);
            if (status == Cufft.CUFFT_SUCCESS) {
                status = Cufft.cufftMakePlanMany64(
                        handle,
                        1,
                        length,
                        length,
                        layout.stride(),
                        layout.distance(),
                        length,
                        layout.stride(),
                        layout.distance(),
                        wide ? Cufft.CUFFT_Z2Z : Cufft.CUFFT_C2C,
                        layout.count(),
                        slots.address(2));
            }
            if (status != Cufft.CUFFT_SUCCESS) {
                Cufft.cufftDestroy(handle);
                return null;
            }
            return new Made(enterContext, handle, wide, slots.get(2));
        }
    }

    private record Made(Runnable enterContext, int handle, boolean wide, long workBytes) implements Plan {
        @Override
        public void run(
                long stream, long into, long intoOffset, long from, long fromOffset, long work, boolean inverse) {
            enterContext.run();
            check(Cufft.cufftSetStream(handle, stream));
            check(Cufft.cufftSetWorkArea(handle, work));
            int direction = inverse ? Cufft.CUFFT_INVERSE : Cufft.CUFFT_FORWARD;
            check(
                    wide
                            ? Cufft.cufftExecZ2Z(handle, from + fromOffset, into + intoOffset, direction)
                            : Cufft.cufftExecC2C(handle, from + fromOffset, into + intoOffset, direction));
        }

        @Override
        public void close() {
            enterContext.run();
            Cufft.cufftDestroy(handle);
        }
    }

    private static void check(int status) {
        if (status != Cufft.CUFFT_SUCCESS) {
            throw new GlebaError(
                    status == Cufft.CUFFT_ALLOC_FAILED ? ErrorKind.MEMORY : ErrorKind.DEVICE,
                    "cannot run the Fourier transform: cuFFT failed with status " + status);
        }
    }
}
