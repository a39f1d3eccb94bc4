package org.gleba.interop.ir;

import org.gleba.interop.ir.Expr.Var;

/**
 * One input of a kernel, and where a launch finds it among its buffers and its scalar values. A back end is handed
 * <em>words</em>, in the parameters' order: two for a pointer (a handle and a byte offset), one for each of the others.
 */
public sealed interface Parameter {
    /** The element of a buffer whose indices are all 0; or one of the runtime's own two arrays. */
    record Pointer(Memory memory, int buffer) implements Parameter {
        public static final int FAULT_RECORD = -1;
        public static final int PRINT_LOG = -2;
    }

    /** A scalar parameter, whose variable the kernel never assigns. */
    sealed interface Word extends Parameter {
        Var variable();
    }

    record Value(Var variable, int index) implements Word {}

    record Extent(Var variable, int buffer, int axis) implements Word {}

    /** In elements. */
    record Stride(Var variable, int buffer, int axis) implements Word {}

    /** The handle by which the hardware samples a texture's image. Only {@link Stmt.Sample} reads its variable. */
    record Image(Var variable, int buffer, TextureType type) implements Word {}

    /** A number that identifies the launch, for {@link Stmt.Fault}. */
    record LaunchNumber(Var variable) implements Word {}
}
