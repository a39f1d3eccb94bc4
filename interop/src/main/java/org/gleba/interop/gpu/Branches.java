package org.gleba.interop.gpu;

import java.util.HashMap;
import java.util.Map;

/** Follows a recording's steps as chains, to tell whether using a block again would tie two of them together. */
final class Branches {
    private final Map<Block, Link> lastUse = new HashMap<>();
    private final Map<Block, Link> lastWrite = new HashMap<>();

    private static final class Chain {
        int length;
    }

    /** A step, as its place in a chain of steps that each depend on the one before. */
    private record Link(Chain chain, int place) {}

    void add(Step step) {
        Chain chain = new Chain();
        for (Access access : step.accesses()) {
            Link earlier = (access.written ? lastUse : lastWrite).get(access.block);
            if (earlier != null && earlier.place() == earlier.chain().length && earlier.place() > chain.length) {
                chain = earlier.chain();
            }
        }
        Link link = new Link(chain, ++chain.length);
        for (Access access : step.accesses()) {
            lastUse.put(access.block, link);
            if (access.written) {
                lastWrite.put(access.block, link);
            }
        }
    }

    /** Whether work that reads the inputs follows the block's last use anyway. It is a guess, and orders nothing. */
    boolean addsNoWait(Block block, Buffer[] inputs) {
        Link used = lastUse.get(block);
        if (used == null) {
            return true;
        }
        for (Buffer input : inputs) {
            Link written = lastWrite.get(input.allocation.block);
            if (written != null && written.chain() == used.chain() && written.place() >= used.place()) {
                return true;
            }
        }
        return false;
    }
}
