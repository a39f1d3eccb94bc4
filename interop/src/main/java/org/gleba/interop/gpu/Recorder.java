package org.gleba.interop.gpu;

/** Is given a thread's device work in place of its being run. */
interface Recorder {
    /** The context's lock is held. The operation is reused afterwards; its command may be kept. */
    void record(Operation operation);
}
