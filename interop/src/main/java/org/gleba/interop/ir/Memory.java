package org.gleba.interop.ir;

/**
 * An array that a kernel addresses. Shared and private arrays start with unknown contents.
 *
 * @param name only a hint, and may be any text
 * @param count the number of elements; 0 for global memory, whose size comes with the launch
 */
public record Memory(int id, String name, Space space, DType element, int count) {
    public enum Space {
        GLOBAL,
        SHARED,
        PRIVATE
    }

    public long bytes() {
        return (long) count * element.size();
    }
}
