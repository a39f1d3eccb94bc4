package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.InvalidArrayIndexException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.gleba.interop.ir.VectorType;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.syntax.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A value of a vector type such as {@code f32x4}. */
@ExportLibrary(InteropLibrary.class)
public final class VectorValue extends Composite {
    private static final List<String> LANE_NAMES = List.of("x", "y", "z", "w");

    private final VectorType type;

    VectorValue(VectorType type, long[] leaves) {
        super(leaves);
        this.type = type;
    }

    /** Casts one number for all the lanes, or numbers, vectors and lists that have as many lanes between them. */
    public static VectorValue construct(VectorType type, Object... parts) {
        List<Object> lanes = new ArrayList<>();
        for (Object part : parts) {
            if (part instanceof VectorValue || part instanceof ListValue || Foreign.length(part) >= 0) {
                Values.iterate(part).forEachRemaining(lanes::add);
            } else {
                lanes.addAll(Collections.nCopies(parts.length == 1 ? type.lanes() : 1, part));
            }
        }
        if (lanes.size() != type.lanes()) {
            throw Errors.type(type + " takes " + type.lanes() + " values, not " + lanes.size());
        }
        long[] leaves = new long[type.lanes()];
        for (int i = 0; i < leaves.length; i++) {
            leaves[i] = Bits.cast(type.element(), lanes.get(i));
        }
        return new VectorValue(type, leaves);
    }

    @Override
    public VectorType type() {
        return type;
    }

    public Object lane(long position) {
        return Bits.decode(type.element(), leaves[(int) position]);
    }

    public VectorValue withLane(Object subscript, Object value) {
        return new VectorValue(
                type, leavesWith(type.element(), (int) Slice.position(subscript, leaves.length, this), value));
    }

    @Override
    public @Nullable Object member(String name) {
        int position = memberNames().indexOf(name);
        return position < 0 ? null : lane(position);
    }

    @Override
    public @Nullable Composite withMember(String name, Object value) {
        long position = memberNames().indexOf(name);
        return position < 0 ? null : withLane(position, value);
    }

    @Override
    public List<String> memberNames() {
        return LANE_NAMES.subList(0, Math.min(leaves.length, LANE_NAMES.size()));
    }

    @Override
    public Object index(Object[] subscripts) {
        return lane(Slice.position(Slice.only(subscripts, this), leaves.length, this));
    }

    @Override
    public long length() {
        return leaves.length;
    }

    @Override
    public Iterator<Object> iterate() {
        return Values.iterate(leaves.length, this::lane);
    }

    @Override
    public Object toNested() {
        return ListValue.collect(iterate());
    }

    @Override
    public @Nullable Object binary(BinaryOperator operator, Object other, boolean reflected) {
        boolean arithmetic = operator.compareTo(BinaryOperator.RANGE) < 0 && operator != BinaryOperator.MATMUL;
        if (!arithmetic || !(other instanceof VectorValue || Numbers.of(other) != null)) {
            return null;
        }
        Object[] operands = reflected ? new Object[] {other, this} : new Object[] {this, other};
        return Lanes.map(
                operands,
                operator == BinaryOperator.DIVIDE,
                lanes -> Lanes.apply(operator, lanes[0], lanes[1], type.element()));
    }

    @Override
    public @Nullable Object unary(UnaryOperator operator) {
        if (operator == UnaryOperator.NOT) {
            return null;
        }
        return Lanes.map(new Object[] {this}, false, lanes -> Operators.unary(operator, lanes[0]));
    }

    @Override
    public String repr() {
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < leaves.length; i++) {
            parts.add(partText(type.element(), i));
        }
        return type + "(" + String.join(", ", parts) + ")";
    }

    @ExportMessage
    boolean hasArrayElements() {
        return true;
    }

    @ExportMessage
    long getArraySize() {
        return leaves.length;
    }

    @ExportMessage
    boolean isArrayElementReadable(long position) {
        return position >= 0 && position < leaves.length;
    }

    @ExportMessage
    @TruffleBoundary
    Object readArrayElement(long position) throws InvalidArrayIndexException {
        if (!isArrayElementReadable(position)) {
            throw InvalidArrayIndexException.create(position);
        }
        return lane(position);
    }
}
