package org.gleba.interop.foreign;

/** An input of a program's first stage, or an output of its last. The location is -1 if the driver dropped it. */
public record ShaderVariable(String name, ShaderType type, int location) {}
