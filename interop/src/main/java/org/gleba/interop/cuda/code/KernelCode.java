package org.gleba.interop.cuda.code;

import java.util.List;

/**
 * What compiled code tells of one of its kernels.
 *
 * @param sizes of its parameters, in bytes
 * @param cooperative whether it synchronises its whole grid, and so needs all its blocks to run at once
 * @param requiredBlock empty if any shape will do
 * @param variables the symbols of those in device memory that it may use
 */
public record KernelCode(
        String symbol,
        List<Integer> sizes,
        boolean prints,
        boolean cooperative,
        List<Integer> requiredBlock,
        List<String> variables) {}
