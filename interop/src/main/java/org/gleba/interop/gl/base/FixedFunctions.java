package org.gleba.interop.gl.base;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.gleba.interop.gl.bindings.GlState;

/** The current context's settings for moving pixels and for drawing. */
final class FixedFunctions {
    private static final int[] OFF = {
        GlState.GL_CULL_FACE,
        GlState.GL_DEPTH_TEST,
        GlState.GL_STENCIL_TEST,
        GlState.GL_RASTERIZER_DISCARD,
        GlState.GL_PRIMITIVE_RESTART,
        GlState.GL_PRIMITIVE_RESTART_FIXED_INDEX,
        GlState.GL_PROGRAM_POINT_SIZE,
        GlState.GL_FRAMEBUFFER_SRGB,
        GlState.GL_COLOR_LOGIC_OP,
        GlState.GL_DEPTH_CLAMP,
        GlState.GL_POLYGON_OFFSET_FILL,
        GlState.GL_POLYGON_OFFSET_LINE,
        GlState.GL_POLYGON_OFFSET_POINT,
        GlState.GL_SAMPLE_ALPHA_TO_COVERAGE,
        GlState.GL_SAMPLE_ALPHA_TO_ONE,
        GlState.GL_SAMPLE_COVERAGE,
        GlState.GL_SAMPLE_MASK,
        GlState.GL_SAMPLE_SHADING,
        GlState.GL_LINE_SMOOTH,
        GlState.GL_POLYGON_SMOOTH
    };
    private static final int[] ZERO_FOR_PIXELS = {
        GlState.GL_PACK_ROW_LENGTH, GlState.GL_PACK_IMAGE_HEIGHT, GlState.GL_PACK_SKIP_PIXELS,
                GlState.GL_PACK_SKIP_ROWS, GlState.GL_PACK_SKIP_IMAGES, GlState.GL_PACK_SWAP_BYTES,
        GlState.GL_UNPACK_ROW_LENGTH, GlState.GL_UNPACK_IMAGE_HEIGHT, GlState.GL_UNPACK_SKIP_PIXELS,
                GlState.GL_UNPACK_SKIP_ROWS, GlState.GL_UNPACK_SKIP_IMAGES, GlState.GL_UNPACK_SWAP_BYTES
    };
    private static final int[] FRONT_STENCIL = {
        GlState.GL_STENCIL_FUNC,
        GlState.GL_STENCIL_REF,
        GlState.GL_STENCIL_VALUE_MASK,
        GlState.GL_STENCIL_FAIL,
        GlState.GL_STENCIL_PASS_DEPTH_FAIL,
        GlState.GL_STENCIL_PASS_DEPTH_PASS,
        GlState.GL_STENCIL_WRITEMASK
    };
    private static final int[] BACK_STENCIL = {
        GlState.GL_STENCIL_BACK_FUNC,
        GlState.GL_STENCIL_BACK_REF,
        GlState.GL_STENCIL_BACK_VALUE_MASK,
        GlState.GL_STENCIL_BACK_FAIL,
        GlState.GL_STENCIL_BACK_PASS_DEPTH_FAIL,
        GlState.GL_STENCIL_BACK_PASS_DEPTH_PASS,
        GlState.GL_STENCIL_BACK_WRITEMASK
    };
    private static final byte YES = 1;

    private final StateReader read;
    private final boolean hasPaths = GlSession.currentExtensions().contains("GL_NV_path_rendering");

    FixedFunctions(StateReader read) {
        this.read = read;
    }

    /** Resets them, and adds the steps that put them back. */
    void setAside(List<Runnable> undo) {
        for (int capability : OFF) {
            turn(capability, 0, undo);
        }
        for (int plane = read.integer(GlState.GL_MAX_CLIP_DISTANCES) - 1; plane >= 0; plane--) {
            turn(GlState.GL_CLIP_DISTANCE0 + plane, 0, undo);
        }
        turn(GlState.GL_MULTISAMPLE, 1, undo);
        for (int name : ZERO_FOR_PIXELS) {
            reset(name, 0, value -> GlState.glPixelStorei(name, value), undo);
        }
        reset(GlState.GL_PACK_ALIGNMENT, 1, value -> GlState.glPixelStorei(GlState.GL_PACK_ALIGNMENT, value), undo);
        reset(GlState.GL_UNPACK_ALIGNMENT, 1, value -> GlState.glPixelStorei(GlState.GL_UNPACK_ALIGNMENT, value), undo);
        rasterizer(undo);
        stencil(GlState.GL_FRONT, FRONT_STENCIL, undo);
        stencil(GlState.GL_BACK, BACK_STENCIL, undo);
        for (int i = read.integer(GlState.GL_MAX_VIEWPORTS) - 1; i >= 0; i--) {
            viewport(i, undo);
        }
        for (int i = read.integer(GlState.GL_MAX_DRAW_BUFFERS) - 1; i >= 0; i--) {
            target(i, undo);
        }
        for (int i = read.integer(GlState.GL_MAX_VERTEX_ATTRIBS) - 1; i >= 0; i--) {
            int index = i;
            float[] value = read.attribute(index);
            undo.add(() -> GlState.glVertexAttrib4f(index, value[0], value[1], value[2], value[3]));
        }
        if (hasPaths) {
            matrix(GlState.GL_PATH_MODELVIEW_NV, GlState.GL_PATH_MODELVIEW_MATRIX_NV, undo);
            matrix(GlState.GL_PATH_PROJECTION_NV, GlState.GL_PATH_PROJECTION_MATRIX_NV, undo);
        }
    }

    private void reset(int name, int usual, IntConsumer set, List<Runnable> undo) {
        int found = read.integer(name);
        if (found != usual) {
            set.accept(usual);
        }
        undo.add(() -> set.accept(found));
    }

    private void turn(int capability, int usual, List<Runnable> undo) {
        IntConsumer set = on -> {
            if (on == 0) {
                GlState.glDisable(capability);
            } else {
                GlState.glEnable(capability);
            }
        };
        reset(capability, usual, set, undo);
    }

    private void turnOff(int capability, int index, List<Runnable> undo) {
        boolean on = GlState.glIsEnabledi(capability, index) != 0;
        GlState.glDisablei(capability, index);
        undo.add(on ? () -> GlState.glEnablei(capability, index) : () -> GlState.glDisablei(capability, index));
    }

    private void rasterizer(List<Runnable> undo) {
        reset(GlState.GL_DEPTH_FUNC, GlState.GL_LESS, GlState::glDepthFunc, undo);
        reset(GlState.GL_DEPTH_WRITEMASK, YES, value -> GlState.glDepthMask((byte) value), undo);
        reset(GlState.GL_CULL_FACE_MODE, GlState.GL_BACK, GlState::glCullFace, undo);
        reset(GlState.GL_FRONT_FACE, GlState.GL_CCW, GlState::glFrontFace, undo);
        reset(GlState.GL_PROVOKING_VERTEX, GlState.GL_LAST_VERTEX_CONVENTION, GlState::glProvokingVertex, undo);
        reset(
                GlState.GL_POLYGON_MODE,
                GlState.GL_FILL,
                mode -> GlState.glPolygonMode(GlState.GL_FRONT_AND_BACK, mode),
                undo);
        int origin = read.integer(GlState.GL_CLIP_ORIGIN);
        int depthMode = read.integer(GlState.GL_CLIP_DEPTH_MODE);
        float lineWidth = read.floats(GlState.GL_LINE_WIDTH)[0];
        float pointSize = read.floats(GlState.GL_POINT_SIZE)[0];
        GlState.glClipControl(GlState.GL_LOWER_LEFT, GlState.GL_NEGATIVE_ONE_TO_ONE);
        GlState.glLineWidth(1);
        GlState.glPointSize(1);
        undo.add(() -> {
            GlState.glClipControl(origin, depthMode);
            GlState.glLineWidth(lineWidth);
            GlState.glPointSize(pointSize);
        });
    }

    private void stencil(int face, int[] names, List<Runnable> undo) {
        int[] found = new int[names.length];
        Arrays.setAll(found, i -> read.integer(names[i]));
        setStencil(face, new int[] {GlState.GL_ALWAYS, 0, -1, GlState.GL_KEEP, GlState.GL_KEEP, GlState.GL_KEEP, -1});
        undo.add(() -> setStencil(face, found));
    }

    private static void setStencil(int face, int[] values) {
        GlState.glStencilFuncSeparate(face, values[0], values[1], values[2]);
        GlState.glStencilOpSeparate(face, values[3], values[4], values[5]);
        GlState.glStencilMaskSeparate(face, values[6]);
    }

    private void viewport(int index, List<Runnable> undo) {
        turnOff(GlState.GL_SCISSOR_TEST, index, undo);
        float[] area = read.floats(GlState.GL_VIEWPORT, index);
        float[] depths = read.floats(GlState.GL_DEPTH_RANGE, index);
        int[] box = read.integers(GlState.GL_SCISSOR_BOX, index);
        GlState.glDepthRangeIndexed(index, 0, 1);
        undo.add(() -> {
            GlState.glViewportIndexedf(index, area[0], area[1], area[2], area[3]);
            GlState.glDepthRangeIndexed(index, depths[0], depths[1]);
            GlState.glScissorIndexed(index, box[0], box[1], box[2], box[3]);
        });
    }

    private void target(int index, List<Runnable> undo) {
        turnOff(GlState.GL_BLEND, index, undo);
        int[] mask = read.integers(GlState.GL_COLOR_WRITEMASK, index);
        int source = read.integer(GlState.GL_BLEND_SRC_RGB, index);
        int destination = read.integer(GlState.GL_BLEND_DST_RGB, index);
        int sourceAlpha = read.integer(GlState.GL_BLEND_SRC_ALPHA, index);
        int destinationAlpha = read.integer(GlState.GL_BLEND_DST_ALPHA, index);
        int equation = read.integer(GlState.GL_BLEND_EQUATION_RGB, index);
        int alphaEquation = read.integer(GlState.GL_BLEND_EQUATION_ALPHA, index);
        GlState.glColorMaski(index, YES, YES, YES, YES);
        undo.add(() -> {
            GlState.glColorMaski(index, (byte) mask[0], (byte) mask[1], (byte) mask[2], (byte) mask[3]);
            GlState.glBlendFuncSeparatei(index, source, destination, sourceAlpha, destinationAlpha);
            GlState.glBlendEquationSeparatei(index, equation, alphaEquation);
        });
    }

    private void matrix(int mode, int name, List<Runnable> undo) {
        float[] found = read.floats(name);
        GlState.glMatrixLoadIdentityEXT(mode);
        undo.add(() -> GlState.glMatrixLoadfEXT(mode, read.addressOf(found)));
    }
}
