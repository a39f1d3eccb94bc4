package org.gleba.stdlib.chart;

import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.font.FontRenderContext;
import java.awt.font.LineMetrics;
import java.awt.geom.Rectangle2D;

/** A sans-serif font whose sizes are estimates. The viewer draws the letters, so this machine needs no fonts. */
final class EstimatedFont extends Font {
    private static final float ASCENT = 0.9f;
    private static final float DESCENT = 0.25f;
    private static final int FIRST_WIDE = 0x2e80;

    EstimatedFont(int style, int size) {
        super(SANS_SERIF, style, size);
    }

    double width(String text) {
        return size * text.codePoints().mapToDouble(EstimatedFont::ems).sum();
    }

    private static double ems(int character) {
        if (" .,:;'!|ijlft()-".indexOf(character) >= 0) {
            return 0.33;
        }
        return character >= FIRST_WIDE ? 1 : Character.isUpperCase(character) ? 0.7 : 0.58;
    }

    @Override
    public LineMetrics getLineMetrics(String text, FontRenderContext context) {
        return new Line(text.length());
    }

    FontMetrics metrics() {
        return new FontMetrics(this) {
            @Override
            public int stringWidth(String text) {
                return (int) Math.ceil(width(text));
            }

            @Override
            public int getAscent() {
                return Math.round(ASCENT * size);
            }

            @Override
            public int getDescent() {
                return Math.round(DESCENT * size);
            }

            @Override
            public Rectangle2D getStringBounds(String text, Graphics graphics) {
                return new Rectangle2D.Double(0, -getAscent(), width(text), getHeight());
            }
        };
    }

    private final class Line extends LineMetrics {
        private final int length;

        Line(int length) {
            this.length = length;
        }

        @Override
        public int getNumChars() {
            return length;
        }

        @Override
        public float getAscent() {
            return ASCENT * size;
        }

        @Override
        public float getDescent() {
            return DESCENT * size;
        }

        @Override
        public float getLeading() {
            return 0;
        }

        @Override
        public float getHeight() {
            return getAscent() + getDescent();
        }

        @Override
        public int getBaselineIndex() {
            return ROMAN_BASELINE;
        }

        @Override
        public float[] getBaselineOffsets() {
            return new float[3];
        }

        @Override
        public float getStrikethroughOffset() {
            return -getAscent() / 2;
        }

        @Override
        public float getStrikethroughThickness() {
            return 1;
        }

        @Override
        public float getUnderlineOffset() {
            return 1;
        }

        @Override
        public float getUnderlineThickness() {
            return 1;
        }
    }
}
