package org.gleba.interop.ir.pass;

/** Bounds the work of one analysis, which nested loops would otherwise make exponential. */
final class Budget {
    /** Copying an array's element is so much cheaper than a step. */
    private static final int ELEMENTS_PER_STEP = 8;

    private long steps = 4_000_000;

    void step() {
        if (--steps < 0) {
            throw new Spent();
        }
    }

    void visit(int elements) {
        steps -= elements / ELEMENTS_PER_STEP;
        step();
    }

    static final class Spent extends RuntimeException {
        Spent() {
            super(null, null, false, false);
        }
    }
}
