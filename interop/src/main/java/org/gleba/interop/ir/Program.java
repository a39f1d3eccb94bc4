package org.gleba.interop.ir;

import java.util.List;

/**
 * A kernel, with what the host keeps to launch and explain it.
 *
 * @param wholeBlocks whether the thread count must be a multiple of the block. A cooperative kernel without this
 *     retires its surplus threads itself.
 */
public record Program(Kernel kernel, List<Site> sites, boolean wholeBlocks) {}
