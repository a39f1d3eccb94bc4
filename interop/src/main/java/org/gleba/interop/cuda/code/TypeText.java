package org.gleba.interop.cuda.code;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.backend.DriverModule;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.foreign.ForeignType;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@code describe.cuh} makes the compiler write about a kernel's parameters or a variable. A number ends in a
 * space, and a name in {@code ]} and a line break.
 *
 * <pre>
 * text      = parameter* ";" | type ";"
 * parameter = type | "P" type | "C" type           a pointer, and one to const
 * type      = "b" | ("i" | "u" | "f") size         bool, and numbers
 *           | "p" | "n" | "v" | "t" | "w"          pointer, nullptr_t, void or incomplete, texture, surface
 *           | "a" length type | "x" size name      array, and anything else
 *           | "s" size name ("@" offset type)* "+"? "."      struct; "+" if it has too many fields to list
 * </pre>
 */
public final class TypeText {
    /** A struct with more scalars than this is known by its size. */
    private static final int MAX_LEAVES = 1 << 16;

    private final String text;
    private int at;

    private TypeText(String text) {
        this.text = text;
    }

    /** Whether a struct would be told in more detail if more fields were allowed for. */
    public static boolean lacksFields(String text) {
        return text.contains("\n+.");
    }

    static List<ForeignType> parameters(String text) {
        TypeText reader = new TypeText(text);
        List<ForeignType> types = new ArrayList<>();
        while (!reader.accept(';')) {
            types.add(reader.parameter());
        }
        return types;
    }

    /** A variable of which the text may be empty, and then only the size is known. */
    public static DriverModule.Global variable(String text, long memory, long bytes) {
        TypeText reader = new TypeText(text);
        List<Long> shape = reader.lengths();
        CLayout element = text.isEmpty() ? null : reader.element();
        return new DriverModule.Global(memory, bytes, element, element == null ? List.of(bytes) : shape);
    }

    private ForeignType parameter() {
        boolean readOnly = accept('C');
        if (readOnly || accept('P')) {
            lengths();
            return new ForeignType.Pointer(element(), readOnly, false);
        }
        if (accept('n')) {
            return new ForeignType.Pointer(null, true, false);
        }
        boolean surface = accept('w');
        if (surface || accept('t')) {
            return new ForeignType.Image(0, true, surface);
        }
        if (accept('x')) {
            number();
            return new ForeignType.Unsupported(name());
        }
        CLayout layout = element();
        return layout == null ? new ForeignType.Bytes(0) : new ForeignType.Value(layout);
    }

    private List<Long> lengths() {
        List<Long> lengths = new ArrayList<>();
        while (accept('a')) {
            lengths.add(number());
        }
        return lengths;
    }

    /** Null if it has no size that a layout can hold. */
    private @Nullable CLayout element() {
        char code = text.charAt(at++);
        return switch (code) {
            case 'v' -> null;
            case 'b' -> CLayout.of(Scalar.BOOL);
            case 'p', 'n', 't', 'w' -> CLayout.of(Scalar.U64);
            case 'x' -> struct(number(), name(), List.of());
            case 's' -> struct(number(), name(), fields());
            default -> number(code, (int) number());
        };
    }

    private static CLayout number(char code, int size) {
        String name = String.valueOf(code) + size * Byte.SIZE;
        for (Scalar scalar : Scalar.values()) {
            if (scalar.toString().equals(name)) {
                return CLayout.of(scalar);
            }
        }
        return new CLayout(name, CLayout.Form.STRUCT, size, List.of());
    }

    private static @Nullable CLayout struct(long size, String name, List<DType.Leaf> leaves) {
        CLayout provided = CudaTypes.named(name);
        if (provided != null && provided.size() == size) {
            return provided;
        }
        return size > Integer.MAX_VALUE ? null : new CLayout(name, CLayout.Form.STRUCT, (int) size, leaves);
    }

    /** Empty unless every field can be told. */
    private List<DType.Leaf> fields() {
        List<DType.Leaf> leaves = new ArrayList<>();
        boolean known = true;
        while (accept('@')) {
            long offset = number();
            long count = 1;
            for (long length : lengths()) {
                count *= length;
            }
            CLayout field = element();
            if (field == null
                    || field.leaves().isEmpty()
                    || count > (MAX_LEAVES - leaves.size()) / field.leaves().size()) {
                known = false;
                continue;
            }
            for (long i = 0; i < count; i++) {
                for (DType.Leaf leaf : field.leaves()) {
                    leaves.add(new DType.Leaf(leaf.type(), (int) (offset + i * field.size() + leaf.offset())));
                }
            }
        }
        accept('+');
        accept('.');
        return known ? List.copyOf(leaves) : List.of();
    }

    private long number() {
        int start = at;
        at = text.indexOf(' ', start) + 1;
        return Long.parseLong(text, start, at - 1, 10);
    }

    private String name() {
        int start = at;
        at = text.indexOf('\n', start) + 1;
        return Handles.restore(text.substring(start, at - 2).strip().replace("<unnamed>::", ""));
    }

    private boolean accept(char code) {
        boolean found = at < text.length() && text.charAt(at) == code;
        at += found ? 1 : 0;
        return found;
    }
}
