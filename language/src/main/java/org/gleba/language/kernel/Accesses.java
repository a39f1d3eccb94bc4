package org.gleba.language.kernel;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Site;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.VectorType;
import org.gleba.interop.ir.build.Conversions;
import org.gleba.interop.ir.build.DeviceArray;
import org.gleba.interop.ir.build.Element;
import org.gleba.interop.ir.build.Lane;
import org.gleba.interop.ir.build.Location;
import org.gleba.interop.ir.build.Part;
import org.gleba.interop.ir.build.Value;
import org.gleba.interop.ir.build.Variable;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** Compiles indexing and members. What belongs to a variable or an element stays assignable. */
final class Accesses {
    private final Compilation unit;

    Accesses(Compilation unit) {
        this.unit = unit;
    }

    Term index(Expr.Index index, Scope scope) {
        List<Expr> subscripts = index.subscripts();
        List<Term> terms = unit.flow.inOrder(
                subscripts.size() + 1,
                i -> i == 0
                        ? unit.expressions.reference(index.target(), scope)
                        : unit.expressions.term(subscripts.get(i - 1), scope));
        Term target = terms.getFirst();
        List<Value> indices = new ArrayList<>();
        for (int i = 0; i < subscripts.size(); i++) {
            indices.add(
                    unit.expressions.value(terms.get(i + 1), subscripts.get(i).span()));
        }
        if (target instanceof Term.Array(DeviceArray array)) {
            return new Term.Reference(element(array, indices, index.span()));
        } else if (target instanceof Term.Shape(DeviceArray array) && indices.size() == 1) {
            return new Term.Data(extent(array, axis(array, indices.getFirst(), index.span()), index.span()));
        } else if (typeOf(target) instanceof VectorType vector && indices.size() == 1) {
            return lane(target, vector, indices.getFirst(), index);
        }
        throw Errors.at(index.span(), "cannot index " + target.describe() + (indices.size() > 1 ? " like this" : ""));
    }

    Element element(DeviceArray array, List<Value> indices, Span span) {
        if (indices.size() != array.rank()) {
            throw Errors.at(
                    span,
                    "'" + array.name() + "' takes " + Errors.count(array.rank(), "index", "indices") + ", not "
                            + indices.size(),
                    array.rank() == 0
                            ? "a buffer with no axes is used as a number"
                            : "a kernel indexes all axes at once, as in m[y, x]");
        }
        return Element.at(unit.builder, unit.checks, array, indices, span);
    }

    Element onlyElement(DeviceArray array, Span span) {
        return element(array, List.of(), span);
    }

    private static int axis(DeviceArray array, Value index, Span span) {
        BigInteger known = index.knownInteger();
        if (known == null) {
            throw Errors.at(span, "the axis of a shape must be an integer that is known when the kernel is compiled");
        }
        int axis = known.bitLength() < Integer.SIZE ? known.intValue() : array.rank();
        if (axis < -array.rank() || axis >= array.rank()) {
            throw Errors.at(span, "'" + array.name() + "' has only " + Errors.count(array.rank(), "axis", "axes"));
        }
        return Math.floorMod(axis, array.rank());
    }

    /** An {@code i32}. */
    static Value extent(DeviceArray array, int axis, Span span) {
        Value extent = Value.of(array.extent(axis));
        if (extent.type() != Scalar.I32) {
            throw Errors.at(
                    span,
                    "'" + array.name() + "' has an axis too long for an i32",
                    "use " + array.name() + ".size, which is an i64");
        }
        return extent;
    }

    private Term lane(Term target, VectorType vector, Value index, Expr.Index syntax) {
        BigInteger known = index.knownInteger();
        if (known != null && known.signum() >= 0 && known.compareTo(BigInteger.valueOf(vector.lanes())) < 0) {
            return part(target, Part.lane(vector, known.intValue()));
        }
        Location whole = target instanceof Term.Reference(Location location)
                ? location
                : Variable.holding(unit.builder, "vector", Conversions.settle(((Term.Data) target).value()));
        String name = syntax.target() instanceof Expr.Name written ? written.name() : vector.toString();
        Site.Bounds site = new Site.Bounds(syntax.span(), name, 0, 1, index.type() == Scalar.U64);
        Lane lane = new Lane(unit.builder, unit.checks, whole, Location.index(unit.builder, index), site);
        return target instanceof Term.Reference ? new Term.Reference(lane) : new Term.Data(lane.read());
    }

    Term member(Expr.Member member, Scope scope) {
        return member(unit.expressions.reference(member.target(), scope), member);
    }

    Term member(Term target, Expr.Member member) {
        String name = member.name();
        Term found = switch (target) {
            case Term.Namespace(Outer.Scope members) -> OuterNames.lookup(members, name, member.span());
            case Term.Array(DeviceArray array) -> ofArray(array, member);
            case Term.Coordinates coordinates -> {
                if (unit.threadless) {
                    throw Errors.noThreads(member.span(), coordinates.name());
                }
                Value axis = Coordinates.axis(coordinates.name(), name);
                yield axis == null ? null : new Term.Data(axis);
            }
            default -> ofValue(target, name);
        };
        if (found == null) {
            String owner = target instanceof Term.Coordinates(String coordinates) ? coordinates : target.describe();
            throw Errors.at(member.nameSpan(), owner + " has no member '" + name + "' in a kernel", members(target));
        }
        return found;
    }

    private @Nullable Term ofArray(DeviceArray array, Expr.Member member) {
        return switch (member.name()) {
            case "shape" -> new Term.Shape(array);
            case "dtype" -> new Term.Type(array.element());
            case "size" -> new Term.Data(Value.of(array.size()));
            default ->
                array.rank() == 0
                        ? ofValue(new Term.Reference(onlyElement(array, member.span())), member.name())
                        : null;
        };
    }

    private static @Nullable Term ofValue(Term target, String name) {
        DType type = typeOf(target);
        Part part = type == null ? null : Part.named(type, name);
        return part == null ? null : part(target, part);
    }

    private static @Nullable String members(Term target) {
        if (typeOf(target) instanceof StructType struct) {
            StringJoiner names = new StringJoiner(", ", "its fields are ", "");
            struct.fields().forEach(field -> names.add(field.name()));
            return names.toString();
        } else if (target instanceof Term.Array) {
            return "it has .shape, .size and .dtype";
        }
        return target instanceof Term.Coordinates ? "it has .x, .y and .z" : null;
    }

    private static @Nullable DType typeOf(Term term) {
        if (term instanceof Term.Reference(Location location)) {
            return location.type();
        }
        return term instanceof Term.Data(Value value) ? value.type() : null;
    }

    private static Term part(Term whole, Part part) {
        if (whole instanceof Term.Reference(Location location)) {
            return new Term.Reference(location.part(part));
        }
        return new Term.Data(Conversions.settle(((Term.Data) whole).value()).part(part));
    }
}
