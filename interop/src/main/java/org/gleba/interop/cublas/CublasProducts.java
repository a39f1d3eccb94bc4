package org.gleba.interop.cublas;

import java.lang.foreign.Arena;
import org.gleba.interop.backend.MatrixLibrary;
import org.gleba.interop.cublas.bindings.Cublas;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.loader.Drivers;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/** A cuBLAS handle, which belongs to the context that was current when it was made. */
public final class CublasProducts implements MatrixLibrary {
    /** What NVIDIA advises for its largest GPUs; with less, cuBLAS passes over some of its faster kernels. */
    private static final long WORK_BYTES = 32L << 20;

    private final Runnable enterContext;
    private final long handle;
    private final Slots factors = new Slots(Arena.ofAuto(), 2);

    private CublasProducts(Runnable enterContext, long handle) {
        this.enterContext = enterContext;
        this.handle = handle;
    }

    /** Null if cuBLAS is missing, or cannot start on this driver and GPU. */
    public static @Nullable CublasProducts open(Runnable enterContext) {
        if (!Drivers.CUBLAS.has("cublasGetStatusName")) {
            return null;
        }
        enterContext.run();
        try (Arena arena = Arena.ofConfined()) {
            Slots out = new Slots(arena, 1);
            if (Cublas.cublasCreate_v2(out.address(0)) != Cublas.CUBLAS_STATUS_SUCCESS) {
                return null;
            }
            // The default mode, which has no TF32, but with partial sums of 16-bit floats kept in 32 bits too.
            check(Cublas.cublasSetMathMode(out.get(0), Cublas.CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
            return new CublasProducts(enterContext, out.get(0));
        }
    }

    @Override
    public long workBytes() {
        return WORK_BYTES;
    }

    @Override
    public boolean multiply(long stream, Product product, long work) {
        enterContext.run();
        // In this order, since setting the stream resets the workspace.
        check(Cublas.cublasSetStream_v2(handle, stream));
        check(Cublas.cublasSetWorkspace_v2(handle, work, WORK_BYTES));
        int status = gemm(product);
        if (status == Cublas.CUBLAS_STATUS_NOT_SUPPORTED || status == Cublas.CUBLAS_STATUS_ARCH_MISMATCH) {
            return false;
        }
        check(status);
        return true;
    }

    /** cuBLAS stores by columns, so it sees our matrices transposed, and is asked for {@code right.T @ left.T}. */
    private int gemm(Product product) {
        Matrices a = product.right();
        Matrices b = product.left();
        Matrices c = product.into();
        int type = dataType(product.type());
        boolean wide = product.type() == Scalar.F64;
        int sums = wide ? Cublas.CUBLAS_COMPUTE_64F : Cublas.CUBLAS_COMPUTE_32F;
        long one = factors.set(0, wide ? Double.doubleToRawLongBits(1) : Float.floatToRawIntBits(1));
        long zero = factors.address(1);
        if (product.count() == 1) {
            return Cublas.cublasGemmEx(
                    handle,
                    operation(a),
                    operation(b),
                    product.n(),
                    product.m(),
                    product.k(),
                    one,
                    address(a),
                    type,
                    a.pitch(),
                    address(b),
                    type,
                    b.pitch(),
                    zero,
                    address(c),
                    type,
                    c.pitch(),
                    sums,
                    Cublas.CUBLAS_GEMM_DEFAULT);
        }
        return Cublas.cublasGemmStridedBatchedEx(
                handle,
                operation(a),
                operation(b),
                product.n(),
                product.m(),
                product.k(),
                one,
                address(a),
                type,
                a.pitch(),
                a.batchStride(),
                address(b),
                type,
                b.pitch(),
                b.batchStride(),
                zero,
                address(c),
                type,
                c.pitch(),
                c.batchStride(),
                product.count(),
                sums,
                Cublas.CUBLAS_GEMM_DEFAULT);
    }

    /** No queued work uses the handle any more. */
    public void close() {
        enterContext.run();
        Cublas.cublasDestroy_v2(handle);
    }

    private static long address(Matrices matrices) {
        return matrices.memory() + matrices.offset();
    }

    private static int operation(Matrices matrices) {
        return matrices.byColumns() ? Cublas.CUBLAS_OP_T : Cublas.CUBLAS_OP_N;
    }

    private static int dataType(Scalar type) {
        return switch (type) {
            case F16 -> Cublas.CUDA_R_16F;
            case BF16 -> Cublas.CUDA_R_16BF;
            case F32 -> Cublas.CUDA_R_32F;
            case F64 -> Cublas.CUDA_R_64F;
            default -> throw new IllegalArgumentException("not a float type: " + type);
        };
    }

    private static void check(int status) {
        if (status != Cublas.CUBLAS_STATUS_SUCCESS) {
            throw new GlebaError(
                    status == Cublas.CUBLAS_STATUS_ALLOC_FAILED ? ErrorKind.MEMORY : ErrorKind.DEVICE,
                    "cannot multiply the matrices: cuBLAS failed with "
                            + Slots.text(Cublas.cublasGetStatusName(status)));
        }
    }
}
