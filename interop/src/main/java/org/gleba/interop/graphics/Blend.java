package org.gleba.interop.graphics;

import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.gl.bindings.GlDrawing;

/** How a fragment's color (the source) is combined with the canvas's (the destination). */
public record Blend(Rule color, Rule alpha) {
    public static final Blend PREMULTIPLIED = alike(Factor.ONE, Factor.ONE_MINUS_SRC_ALPHA, Equation.ADD);
    public static final Blend ALPHA =
            new Blend(new Rule(Factor.SRC_ALPHA, Factor.ONE_MINUS_SRC_ALPHA, Equation.ADD), PREMULTIPLIED.alpha);

    public record Rule(Factor source, Factor destination, Equation equation) {}

    public enum Factor {
        ZERO(GlDrawing.GL_ZERO),
        ONE(GlDrawing.GL_ONE),
        SRC_COLOR(GlDrawing.GL_SRC_COLOR),
        ONE_MINUS_SRC_COLOR(GlDrawing.GL_ONE_MINUS_SRC_COLOR),
        DST_COLOR(GlDrawing.GL_DST_COLOR),
        ONE_MINUS_DST_COLOR(GlDrawing.GL_ONE_MINUS_DST_COLOR),
        SRC_ALPHA(GlDrawing.GL_SRC_ALPHA),
        ONE_MINUS_SRC_ALPHA(GlDrawing.GL_ONE_MINUS_SRC_ALPHA),
        DST_ALPHA(GlDrawing.GL_DST_ALPHA),
        ONE_MINUS_DST_ALPHA(GlDrawing.GL_ONE_MINUS_DST_ALPHA);

        private final int code;

        Factor(int code) {
            this.code = code;
        }
    }

    public enum Equation {
        ADD(GlDrawing.GL_FUNC_ADD),
        SUBTRACT(GlDrawing.GL_FUNC_SUBTRACT),
        REVERSE_SUBTRACT(GlDrawing.GL_FUNC_REVERSE_SUBTRACT),
        MIN(GlDrawing.GL_MIN),
        MAX(GlDrawing.GL_MAX);

        private final int code;

        Equation(int code) {
            this.code = code;
        }
    }

    /** The same rule for color and alpha. */
    public static Blend alike(Factor source, Factor destination, Equation equation) {
        Rule rule = new Rule(source, destination, equation);
        return new Blend(rule, rule);
    }

    /** Inside GL work: turns blending on. */
    public void apply() {
        Gl.glEnable(GlDrawing.GL_BLEND);
        GlDrawing.glBlendFuncSeparate(
                color.source.code, color.destination.code, alpha.source.code, alpha.destination.code);
        GlDrawing.glBlendEquationSeparate(color.equation.code, alpha.equation.code);
    }
}
