package org.gleba.interop.ir;

import java.util.ArrayList;
import java.util.List;

/** A short vector such as {@code f32x4}. It is aligned to its size, and three lanes take the room of four. */
public record VectorType(Scalar element, int lanes) implements DType {
    public static final List<Integer> LANE_COUNTS = List.of(2, 3, 4, 8, 16);

    public VectorType {
        if (!LANE_COUNTS.contains(lanes)) {
            throw new IllegalArgumentException("no vector has " + lanes + " lanes");
        }
    }

    @Override
    public int size() {
        return element.size() * (lanes == 3 ? 4 : lanes);
    }

    @Override
    public int alignment() {
        return size();
    }

    @Override
    public List<Leaf> leaves() {
        List<Leaf> leaves = new ArrayList<>();
        for (int lane = 0; lane < lanes; lane++) {
            leaves.add(new Leaf(element, lane * element.size()));
        }
        return leaves;
    }

    @Override
    public String toString() {
        return element + "x" + lanes;
    }
}
