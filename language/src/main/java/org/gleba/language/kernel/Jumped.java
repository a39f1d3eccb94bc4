package org.gleba.language.kernel;

/** Abandons the rest of a block, which cannot be reached because the code before it always jumps. */
final class Jumped extends RuntimeException {
    Jumped() {
        super(null, null, false, false);
    }
}
