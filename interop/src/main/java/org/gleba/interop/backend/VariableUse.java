package org.gleba.interop.backend;

/** The most that a kernel can do to its module's variables. */
public enum VariableUse {
    NONE,
    READS,
    WRITES
}
