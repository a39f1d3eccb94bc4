package org.gleba.stdlib.npy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.VectorType;
import org.gleba.language.values.Printer;
import org.gleba.stdlib.io.BadFile;
import org.jspecify.annotations.Nullable;

/** Reads NumPy's description of a dtype. */
final class DescrReader {
    private static final int MAX_ELEMENT_BYTES = 1 << 20;

    private DescrReader() {}

    static Layout read(@Nullable Object descr) throws IOException {
        return descr instanceof String code ? simple(code) : structured(Literal.as(List.class, descr));
    }

    private static Layout simple(String code) throws IOException {
        boolean ordered = !code.isEmpty() && "<>|=".indexOf(code.charAt(0)) >= 0;
        String kind = ordered ? code.substring(1) : code;
        if (kind.startsWith("O")) {
            throw new BadFile("it holds pickled Python objects", "save an array of numbers instead");
        }
        for (Scalar scalar : Scalar.values()) {
            if (scalar != Scalar.BF16) {
                Layout one =
                        new Layout(scalar, scalar.size(), List.of(new Layout.Slot(scalar, 0, code.startsWith(">"))));
                if (kind.equals(DescrWriter.code(scalar))) {
                    return one;
                }
                if (kind.equals(DescrWriter.complexCode(new VectorType(scalar, 2)))) {
                    return repeated(one, List.of(2L));
                }
            }
        }
        throw new BadFile(
                "NumPy's dtype " + Printer.brief(code) + " has no counterpart",
                "convert it to bools, integers, or floats of at most 64 bits before saving");
    }

    private static Layout repeated(Layout lane, List<?> shape) throws IOException {
        if (shape.isEmpty()) {
            return lane;
        }
        int lanes = Math.clamp(Literal.as(Long.class, shape.getFirst()), 0, Integer.MAX_VALUE);
        if (shape.size() > 1 || !(lane.dtype() instanceof Scalar scalar) || !VectorType.LANE_COUNTS.contains(lanes)) {
            throw new BadFile("a field is an array that no vector matches", "a vector has 2, 3, 4, 8 or 16 numbers");
        }
        List<Layout.Slot> slots = new ArrayList<>();
        for (int at = 0; at < lanes; at++) {
            slots.addAll(lane.slotsFrom(at * lane.size()));
        }
        return new Layout(new VectorType(scalar, lanes), lanes * lane.size(), slots);
    }

    private static Layout structured(List<?> fields) throws IOException {
        SequencedMap<String, DType> members = new LinkedHashMap<>();
        List<Layout.Slot> slots = new ArrayList<>();
        int size = 0;
        for (Object entry : fields) {
            List<?> field = Literal.as(List.class, entry);
            if (field.size() < 2 || field.size() > 3) {
                throw Literal.damaged();
            }
            String name = name(field.getFirst());
            if (name.isEmpty()) {
                size += padding(Literal.as(String.class, field.get(1)));
            } else {
                Layout member = read(field.get(1));
                member = field.size() == 2 ? member : repeated(member, Literal.as(List.class, field.get(2)));
                if (members.put(name, member.dtype()) != null) {
                    throw Literal.damaged();
                }
                slots.addAll(member.slotsFrom(size));
                size += member.size();
            }
            if (size > MAX_ELEMENT_BYTES) {
                throw new IOException("its elements are larger than 1 MiB each");
            }
        }
        return new Layout(dtype(members, size), size, slots);
    }

    /** A name may come after a title. */
    private static String name(Object label) throws IOException {
        return Literal.as(String.class, label instanceof List<?> pair && pair.size() == 2 ? pair.get(1) : label);
    }

    private static int padding(String code) throws IOException {
        if (!code.matches("\\|?V\\d{1,8}")) {
            throw Literal.damaged();
        }
        return Integer.parseInt(code.substring(code.indexOf('V') + 1));
    }

    /** Fields that are laid out and named as a vector's lanes are that vector. */
    private static DType dtype(SequencedMap<String, DType> members, int size) throws IOException {
        if (VectorType.LANE_COUNTS.contains(members.size())
                && members.firstEntry().getValue() instanceof Scalar lane
                && Set.copyOf(members.values()).size() == 1) {
            VectorType vector = new VectorType(lane, members.size());
            if (vector.size() == size
                    && DescrWriter.complexCode(vector) == null
                    && DescrWriter.laneNames(vector).equals(List.copyOf(members.keySet()))) {
                return vector;
            }
        }
        try {
            return StructType.of("Record", members);
        } catch (GlebaError unfit) {
            throw new IOException("no struct matches its fields: " + unfit.getMessage(), unfit);
        }
    }
}
