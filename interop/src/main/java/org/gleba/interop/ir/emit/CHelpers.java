package org.gleba.interop.ir.emit;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.FaultRecord;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;

/** Defines in C the helpers that are asked for. Each method gives a name. */
final class CHelpers implements Helpers {
    private static final Code A = Code.primary("a");
    private static final Code B = Code.primary("b");

    private final CDialect dialect;
    private final Types types;
    private final Set<String> defined = new HashSet<>();
    private final StringBuilder text = new StringBuilder();

    CHelpers(CDialect dialect) {
        this.dialect = dialect;
        this.types = new Types(dialect);
    }

    /** The definitions of those that were asked for. */
    String text() {
        return text.toString();
    }

    @Override
    public String absolute(Scalar type) {
        String name = "abs_" + type;
        if (defined.add(name)) {
            Code negated = A.as(types.name(type.unsigned())).prefix("-").as(types.name(type));
            define(types.name(type), name, types.name(type) + " a", "return a < 0 ? " + negated + " : a;");
        }
        return name;
    }

    @Override
    public String extremum(Op op, Scalar type) {
        String name = (op == Op.MIN ? "min_" : "max_") + type;
        if (defined.add(name)) {
            Scalar bits = type.unsigned();
            Code merged =
                    types.reinterpret(A, type, bits).infix(op == Op.MIN ? "|" : "&", types.reinterpret(B, type, bits));
            String body = dialect.extremumShortcut(op, type)
                    + "return a == b ? " + types.reinterpret(merged, bits, type)
                    + " : a " + (op == Op.MIN ? "<" : ">") + " b || a != a ? a : b;";
            define(types.name(type), name, types.name(type) + " a, " + types.name(type) + " b", body);
        }
        return name;
    }

    @Override
    public String conversion(Scalar from, Scalar to) {
        String name = from + "_to_" + to;
        if (defined.add(name)) {
            String special = dialect.conversion(from, to);
            define(
                    types.name(to),
                    name,
                    types.name(from) + " a",
                    special != null ? special : plainConversion(from, to));
        }
        return name;
    }

    private String plainConversion(Scalar from, Scalar to) {
        String word = types.name(Scalar.U32);
        if (from == Scalar.BF16) {
            return "return " + types.reinterpret(A.as(word).infix("<<", Code.primary("16")), Scalar.U32, to) + ";";
        } else if (to == Scalar.BF16) {
            return word + " bits = " + types.reinterpret(A, from, Scalar.U32) + ";\n"
                    + "return a != a ? 0x7fc0u : (bits + 0x7fffu + ((bits >> 16) & 1u)) >> 16;";
        }
        Code least = types.literal(from, from.cast(to, to.min()));
        Code greatest = types.literal(from, from.cast(to, to.max()));
        return "return a != a ? 0 : a <= " + least + " ? " + types.literal(to, to.min()) + " : a >= " + greatest + " ? "
                + types.literal(to, to.max()) + " : " + A.as(types.name(to)) + ";";
    }

    /** A float {@code ADD}, {@code MIN} or {@code MAX} made of compare-and-swap. It takes a pointer to the bits. */
    String floatAtomic(AtomicOp op, Scalar type, Memory.Space space) {
        String name = ("atomic_" + op + "_" + space + "_" + type).toLowerCase(Locale.ROOT);
        if (defined.add(name)) {
            Scalar bits = type.unsigned();
            Code old = types.reinterpret(Code.primary("seen"), bits, type);
            Code result = op == AtomicOp.ADD
                    ? old.infix("+", B)
                    : Code.call(extremum(op == AtomicOp.MIN ? Op.MIN : Op.MAX, type), old, B);
            String word = types.name(bits);
            String pointer = dialect.pointerSpace(space) + word + "*";
            String body = word + " seen = *(volatile " + pointer + ")p;\n"
                    + "for (;;) {\n"
                    + "  " + word + " wanted = " + types.reinterpret(result, type, bits) + ";\n"
                    + "  " + word + " found = wanted == seen ? seen : "
                    + dialect.atomic(AtomicOp.COMPARE_AND_SWAP, bits) + "(p, seen, wanted);\n"
                    + "  if (found == seen) return " + old + ";\n"
                    + "  seen = found;\n"
                    + "}";
            define(types.name(type), name, pointer + " p, " + types.name(type) + " b", body);
        }
        return name;
    }

    String fence() {
        String name = "device_fence";
        if (defined.add(name)) {
            define("void", name, "void", dialect.fence());
        }
        return name;
    }

    /** Takes the record, the site, the launch, the index, the length, and the origin if the dialect has one. */
    String fault() {
        String name = "note_fault";
        if (defined.add(name)) {
            String wide = types.name(Scalar.I64);
            StringBuilder body = new StringBuilder();
            body.append("if (" + dialect.atomic(AtomicOp.COMPARE_AND_SWAP, Scalar.U32) + "(")
                    .append(field(Scalar.U32, FaultRecord.SITE) + ", 0u, site + 1u) != 0u) return;");
            for (int axis = 0; axis < 3; axis++) {
                body.append("\n*" + field(Scalar.U32, FaultRecord.THREAD + axis * Integer.BYTES))
                        .append(" = " + dialect.position(Coordinate.GLOBAL_ID, axis, true) + ";");
            }
            body.append("\n*" + field(Scalar.I64, FaultRecord.LAUNCH) + " = launch;");
            body.append("\n*" + field(Scalar.I64, FaultRecord.INDEX) + " = index;");
            body.append("\n*" + field(Scalar.I64, FaultRecord.LENGTH) + " = extent;");
            String origin = dialect.originParameter();
            String parameters = global(Scalar.U8) + " record, " + types.name(Scalar.U32) + " site, " + wide
                    + " launch, " + wide + " index, " + wide + " extent" + (origin == null ? "" : ", " + origin);
            define("void", name, parameters, body.toString());
        }
        return name;
    }

    private String field(Scalar type, int offset) {
        return "(" + global(type) + ")(record + " + offset + ")";
    }

    private String global(Scalar type) {
        return dialect.pointerSpace(Memory.Space.GLOBAL) + types.name(type) + "*";
    }

    private void define(String result, String name, String parameters, String body) {
        text.append(dialect.helperPrefix() + result + " " + name + "(" + parameters + ") {\n  ")
                .append(body.replace("\n", "\n  "))
                .append("\n}\n\n");
    }
}
