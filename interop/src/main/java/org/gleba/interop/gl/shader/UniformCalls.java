package org.gleba.interop.gl.shader;

import org.gleba.interop.foreign.ShaderType;
import org.gleba.interop.gl.bindings.GlShaders;
import org.gleba.interop.ir.Scalar;

/** Picks the one of OpenGL's many functions that sets a uniform of a given type. */
final class UniformCalls {
    /** Each takes a program, a location, a count and the address of the numbers. */
    private interface VectorCall {
        void set(int program, int location, int count, long address);
    }

    private interface MatrixCall {
        void set(int program, int location, int count, byte transpose, long address);
    }

    private UniformCalls() {}

    static void set(ShaderType.Numeric type, int program, int location, int count, long address) {
        if (type.columns() > 1) {
            MatrixCall call = type.scalar() == Scalar.F64 ? doubleMatrix(type) : floatMatrix(type);
            call.set(program, location, count, (byte) 0, address);
            return;
        }
        VectorCall call = switch (type.stored()) {
            case F32 -> floats(type.rows());
            case F64 -> doubles(type.rows());
            case I32 -> ints(type.rows());
            case I64 -> longs(type.rows());
            case U64 -> unsignedLongs(type.rows());
            default -> unsignedInts(type.rows());
        };
        call.set(program, location, count, address);
    }

    /** Reads one element. */
    static void get(ShaderType.Numeric type, int program, int location, long address) {
        switch (type.stored()) {
            case F32 -> GlShaders.glGetUniformfv(program, location, address);
            case F64 -> GlShaders.glGetUniformdv(program, location, address);
            case I32 -> GlShaders.glGetUniformiv(program, location, address);
            case I64 -> GlShaders.glGetUniformi64vARB(program, location, address);
            case U64 -> GlShaders.glGetUniformui64vARB(program, location, address);
            default -> GlShaders.glGetUniformuiv(program, location, address);
        }
    }

    private static VectorCall floats(int lanes) {
        return switch (lanes) {
            case 1 -> GlShaders::glProgramUniform1fv;
            case 2 -> GlShaders::glProgramUniform2fv;
            case 3 -> GlShaders::glProgramUniform3fv;
            default -> GlShaders::glProgramUniform4fv;
        };
    }

    private static VectorCall doubles(int lanes) {
        return switch (lanes) {
            case 1 -> GlShaders::glProgramUniform1dv;
            case 2 -> GlShaders::glProgramUniform2dv;
            case 3 -> GlShaders::glProgramUniform3dv;
            default -> GlShaders::glProgramUniform4dv;
        };
    }

    private static VectorCall ints(int lanes) {
        return switch (lanes) {
            case 1 -> GlShaders::glProgramUniform1iv;
            case 2 -> GlShaders::glProgramUniform2iv;
            case 3 -> GlShaders::glProgramUniform3iv;
            default -> GlShaders::glProgramUniform4iv;
        };
    }

    private static VectorCall unsignedInts(int lanes) {
        return switch (lanes) {
            case 1 -> GlShaders::glProgramUniform1uiv;
            case 2 -> GlShaders::glProgramUniform2uiv;
            case 3 -> GlShaders::glProgramUniform3uiv;
            default -> GlShaders::glProgramUniform4uiv;
        };
    }

    private static VectorCall longs(int lanes) {
        return switch (lanes) {
            case 1 -> GlShaders::glProgramUniform1i64vARB;
            case 2 -> GlShaders::glProgramUniform2i64vARB;
            case 3 -> GlShaders::glProgramUniform3i64vARB;
            default -> GlShaders::glProgramUniform4i64vARB;
        };
    }

    private static VectorCall unsignedLongs(int lanes) {
        return switch (lanes) {
            case 1 -> GlShaders::glProgramUniform1ui64vARB;
            case 2 -> GlShaders::glProgramUniform2ui64vARB;
            case 3 -> GlShaders::glProgramUniform3ui64vARB;
            default -> GlShaders::glProgramUniform4ui64vARB;
        };
    }

    private static MatrixCall floatMatrix(ShaderType.Numeric type) {
        return switch (type.columns() * 10 + type.rows()) {
            case 22 -> GlShaders::glProgramUniformMatrix2fv;
            case 23 -> GlShaders::glProgramUniformMatrix2x3fv;
            case 24 -> GlShaders::glProgramUniformMatrix2x4fv;
            case 32 -> GlShaders::glProgramUniformMatrix3x2fv;
            case 33 -> GlShaders::glProgramUniformMatrix3fv;
            case 34 -> GlShaders::glProgramUniformMatrix3x4fv;
            case 42 -> GlShaders::glProgramUniformMatrix4x2fv;
            case 43 -> GlShaders::glProgramUniformMatrix4x3fv;
            default -> GlShaders::glProgramUniformMatrix4fv;
        };
    }

    private static MatrixCall doubleMatrix(ShaderType.Numeric type) {
        return switch (type.columns() * 10 + type.rows()) {
            case 22 -> GlShaders::glProgramUniformMatrix2dv;
            case 23 -> GlShaders::glProgramUniformMatrix2x3dv;
            case 24 -> GlShaders::glProgramUniformMatrix2x4dv;
            case 32 -> GlShaders::glProgramUniformMatrix3x2dv;
            case 33 -> GlShaders::glProgramUniformMatrix3dv;
            case 34 -> GlShaders::glProgramUniformMatrix3x4dv;
            case 42 -> GlShaders::glProgramUniformMatrix4x2dv;
            case 43 -> GlShaders::glProgramUniformMatrix4x3dv;
            default -> GlShaders::glProgramUniformMatrix4dv;
        };
    }
}
