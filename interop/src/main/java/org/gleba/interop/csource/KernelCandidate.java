package org.gleba.interop.csource;

import java.util.List;

/**
 * The definition of a kernel, which the preprocessor may yet leave out.
 *
 * @param name with its namespaces, as in {@code a::b::k}
 * @param parameters their names, each empty where there is none
 * @param marker a macro that is defined at the end of the source if the preprocessor kept the definition
 */
public record KernelCandidate(String name, boolean template, List<String> parameters, String marker) {}
