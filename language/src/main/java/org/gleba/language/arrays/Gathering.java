package org.gleba.language.arrays;

import java.util.Arrays;
import org.gleba.interop.gpu.Buffer;

/** The buffers and values that an expression passes to its kernel. A buffer that it names twice is passed once. */
final class Gathering {
    /** For each buffer as it is named, its number among the inputs. */
    final int[] sources;

    final long[] values;
    private final Buffer[] distinct;
    private int named;
    private int inputCount;
    private int valueCount;

    Gathering(Object[] parts, int inputs, int values) {
        this.sources = new int[inputs];
        this.distinct = new Buffer[inputs];
        this.values = new long[values];
        gather(parts);
    }

    Buffer[] inputs() {
        return inputCount == distinct.length ? distinct : Arrays.copyOf(distinct, inputCount);
    }

    private void gather(Object[] parts) {
        for (Object part : parts) {
            if (part instanceof Deferred deferred && deferred.isUncomputed()) {
                gather(deferred.parts);
            } else if (part instanceof Operand array) {
                sources[named++] = numberOf(array.computed().buffer());
            } else if (part instanceof HostOperands.Encoded encoded) {
                for (long leaf : encoded.leaves()) {
                    values[valueCount++] = leaf;
                }
            }
        }
    }

    private int numberOf(Buffer buffer) {
        for (int i = 0; i < inputCount; i++) {
            if (distinct[i].coincides(buffer) && distinct[i].dtype().equals(buffer.dtype())) {
                return i;
            }
        }
        distinct[inputCount] = buffer;
        return inputCount++;
    }
}
