package org.gleba.interop.csource;

/** The definition of a variable in device memory. Its name and marker are as a {@link KernelCandidate}'s. */
public record VariableCandidate(String name, String marker) {}
