package org.gleba.stdlib.npy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.StringJoiner;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.VectorType;
import org.jspecify.annotations.Nullable;

/** Describes a dtype as NumPy does, with C's padding. NumPy has no bf16, so that is described as f32. */
final class DescrWriter {
    private static final List<String> SHORT_LANES = List.of("x", "y", "z", "w");

    private DescrWriter() {}

    static String write(DType dtype) {
        return switch (dtype) {
            case Scalar scalar -> (scalar.size() == 1 ? "'|" : "'<") + code(widened(scalar)) + "'";
            case VectorType vector -> vector(vector);
            case StructType struct -> struct((StructType) widened(struct));
        };
    }

    static String code(Scalar scalar) {
        return (scalar == Scalar.BOOL ? "b" : scalar.isFloat() ? "f" : scalar.isSigned() ? "i" : "u") + scalar.size();
    }

    static @Nullable String complexCode(VectorType vector) {
        boolean complex = vector.lanes() == 2 && (vector.element() == Scalar.F32 || vector.element() == Scalar.F64);
        return complex ? "c" + vector.size() : null;
    }

    static List<String> laneNames(VectorType vector) {
        List<String> names = new ArrayList<>();
        for (int lane = 0; lane < vector.lanes(); lane++) {
            names.add(vector.lanes() <= SHORT_LANES.size() ? SHORT_LANES.get(lane) : "s" + lane);
        }
        return names;
    }

    private static String vector(VectorType vector) {
        String complex = complexCode(vector);
        if (complex != null) {
            return "'<" + complex + "'";
        }
        StringJoiner fields = new StringJoiner(", ", "[", "]");
        for (String lane : laneNames(vector)) {
            fields.add("('" + lane + "', " + write(vector.element()) + ")");
        }
        pad(fields, vector.lanes() == 3 ? widened(vector.element()).size() : 0);
        return fields.toString();
    }

    private static String struct(StructType struct) {
        StringJoiner fields = new StringJoiner(", ", "[", "]");
        int end = 0;
        for (StructType.Field field : struct.fields()) {
            pad(fields, field.offset() - end);
            String start = "(" + Literal.quote(field.name()) + ", ";
            if (field.type() instanceof VectorType vector) {
                fields.add(start + write(vector.element()) + ", (" + vector.lanes() + ",))");
                end = field.offset() + vector.lanes() * vector.element().size();
            } else {
                fields.add(start + write(field.type()) + ")");
                end = field.offset() + field.type().size();
            }
        }
        pad(fields, struct.size() - end);
        return fields.toString();
    }

    private static void pad(StringJoiner fields, int bytes) {
        if (bytes > 0) {
            fields.add("('', '|V" + bytes + "')");
        }
    }

    private static Scalar widened(Scalar scalar) {
        return scalar == Scalar.BF16 ? Scalar.F32 : scalar;
    }

    private static DType widened(DType dtype) {
        return switch (dtype) {
            case Scalar scalar -> widened(scalar);
            case VectorType vector -> new VectorType(widened(vector.element()), vector.lanes());
            case StructType struct -> {
                SequencedMap<String, DType> members = new LinkedHashMap<>();
                struct.fields().forEach(field -> members.put(field.name(), widened(field.type())));
                yield StructType.of(struct.name(), members);
            }
        };
    }
}
