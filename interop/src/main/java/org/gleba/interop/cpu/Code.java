package org.gleba.interop.cpu;

/** What one {@link Phase} compiles to. */
abstract class Code {
    /** The number of the phase after a thread's last. */
    static final int DONE = Integer.MAX_VALUE;

    /**
     * Runs a range of threads: by their number in the block in a cooperative kernel, else by their global x.
     *
     * @return the first phase that any of them has to run next; {@link #DONE} too if the launch was interrupted
     */
    abstract int run(Frame frame, int from, int to);
}
