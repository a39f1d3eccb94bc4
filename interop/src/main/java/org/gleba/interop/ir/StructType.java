package org.gleba.interop.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** A struct with C's layout. Two are equal when their names and fields are. */
public record StructType(String name, List<Field> fields, int size, int alignment, List<Leaf> leaves) implements DType {
    public static final int MAX_LEAVES = 256;
    public static final int MAX_DEPTH = 32;

    /** {@code firstLeaf} is where the field's scalars start among the struct's. */
    public record Field(String name, DType type, int offset, int firstLeaf) {}

    public static StructType of(String name, SequencedMap<String, DType> members) {
        List<Field> fields = new ArrayList<>();
        List<Leaf> leaves = new ArrayList<>();
        int end = 0;
        int alignment = 1;
        for (Map.Entry<String, DType> member : members.entrySet()) {
            DType type = member.getValue();
            int offset = roundUp(end, type.alignment());
            fields.add(new Field(member.getKey(), type, offset, leaves.size()));
            for (Leaf leaf : type.leaves()) {
                leaves.add(new Leaf(leaf.type(), offset + leaf.offset()));
            }
            if (leaves.size() > MAX_LEAVES || depth(type) >= MAX_DEPTH) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "struct " + name + " is too large",
                        "a struct holds at most " + MAX_LEAVES + " numbers, nested at most " + MAX_DEPTH + " deep");
            }
            end = offset + type.size();
            alignment = Math.max(alignment, type.alignment());
        }
        if (fields.isEmpty()) {
            throw new GlebaError(ErrorKind.VALUE, "struct " + name + " has no fields");
        }
        return new StructType(name, List.copyOf(fields), roundUp(end, alignment), alignment, List.copyOf(leaves));
    }

    public @Nullable Field field(String fieldName) {
        for (Field field : fields) {
            if (field.name().equals(fieldName)) {
                return field;
            }
        }
        return null;
    }

    private static int depth(DType type) {
        int deepest = 0;
        if (type instanceof StructType struct) {
            for (Field field : struct.fields) {
                deepest = Math.max(deepest, 1 + depth(field.type()));
            }
        }
        return deepest;
    }

    private static int roundUp(int value, int multiple) {
        return Math.ceilDiv(value, multiple) * multiple;
    }

    @Override
    public String toString() {
        return name;
    }
}
