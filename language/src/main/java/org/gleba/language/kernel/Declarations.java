package org.gleba.language.kernel;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.BiConsumer;
import org.gleba.interop.ir.BufferType;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.Target;
import org.gleba.interop.ir.VectorType;
import org.gleba.interop.ir.build.Conversions;
import org.gleba.interop.ir.build.DeviceArray;
import org.gleba.interop.ir.build.Literals;
import org.gleba.interop.ir.build.LocalArray;
import org.gleba.interop.ir.build.Value;
import org.gleba.interop.ir.build.Variable;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Parameter;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.Stmt;
import org.gleba.language.syntax.TypeSyntax;

/** Compiles what binds names: variables, arrays, parameters and structs. */
final class Declarations {
    private final Compilation unit;
    private final List<LocalArray> sharedArrays = new ArrayList<>();
    private long sharedBytes;
    private long privateBytes;

    Declarations(Compilation unit) {
        this.unit = unit;
    }

    List<LocalArray> sharedArrays() {
        return sharedArrays;
    }

    void declare(Stmt.Declare declare, Scope scope) {
        TypeSyntax type = declare.type();
        Expr value = declare.value();
        if (declare.binding() == Stmt.Binding.USE) {
            throw Errors.hostOnly(declare.span(), "'use'");
        }
        Term term;
        if (value == null) {
            term = withoutValue(declare, Objects.requireNonNull(type), scope);
        } else {
            term = unit.expressions.term(value, scope);
            if (term instanceof Term.Nothing
                    || (declare.binding() == Stmt.Binding.VAR
                            && type == null
                            && declare.target() instanceof Stmt.Single)) {
                term = new Term.Data(unit.expressions.value(term, value.span()));
            }
            term = type == null ? term : conform(term, type, scope, value.span());
        }
        destructure(declare.target(), term, (name, part) -> {
            boolean variable = declare.binding() == Stmt.Binding.VAR && part instanceof Term.Data;
            Term bound = variable ? variable(name.name(), part) : settled(part).frozen(unit.builder, name.name());
            scope.declare(name.name(), name.span(), bound);
        });
    }

    /** Binds names to a value that never changes. */
    void bind(Stmt.Pattern pattern, Term term, Scope scope) {
        destructure(pattern, term, (name, part) -> scope.declare(name.name(), name.span(), part));
    }

    /** Binds a parameter to a value that never changes, or to a copy if its function assigns to it. */
    void parameter(Parameter parameter, Term argument, Set<String> assigned, Scope scope) {
        String name = parameter.name();
        boolean variable = argument instanceof Term.Data && !parameter.constant() && assigned.contains(name);
        scope.declare(name, parameter.span(), variable ? variable(name, argument) : argument);
    }

    private Term variable(String name, Term data) {
        return new Term.Reference(Variable.holding(unit.builder, name, Conversions.settle(((Term.Data) data).value())));
    }

    /** A literal that is bound gets its type, unless it is too large for that and so has to wait for a partner. */
    private static Term settled(Term term) {
        if (!(term instanceof Term.Data(Value value))
                || (value instanceof Value.Int(BigInteger literal) && !Literals.fits(literal, Scalar.I32))) {
            return term;
        }
        return new Term.Data(Conversions.settle(value));
    }

    private void destructure(Stmt.Pattern pattern, Term term, BiConsumer<Stmt.Single, Term> binder) {
        if (pattern instanceof Stmt.Single name) {
            binder.accept(name, term);
            return;
        }
        List<Stmt.Pattern> items = ((Stmt.Unpack) pattern).items();
        List<Value> parts = new ArrayList<>();
        if (term instanceof Term.Shape(DeviceArray array)) {
            for (int axis = 0; axis < array.rank(); axis++) {
                parts.add(Accesses.extent(array, axis, pattern.span()));
            }
        } else if (term instanceof Term.Data(Value.Typed vector) && vector.type() instanceof VectorType) {
            vector.leaves().forEach(lane -> parts.add(Value.of(lane)));
        } else {
            throw Errors.at(
                    pattern.span(), "a kernel cannot unpack " + term.describe(), "it unpacks shapes and vectors");
        }
        if (parts.size() != items.size()) {
            throw Errors.at(
                    pattern.span(),
                    "cannot unpack " + Errors.count(parts.size(), "value", "values") + " into "
                            + Errors.count(items.size(), "name", "names"));
        }
        for (int i = 0; i < items.size(); i++) {
            destructure(items.get(i), new Term.Data(parts.get(i)), binder);
        }
    }

    /** {@code term}, which was written at {@code span}, as its declared type requires it. */
    Term conform(Term term, TypeSyntax type, Scope scope, Span span) {
        if (Textures.isType(unit.expressions.term(type.element(), scope))) {
            return Textures.conform(term, type, span);
        }
        DType element = dtype(type, scope);
        if (type.rank() == 0) {
            return new Term.Data(unit.conversions.store(element, unit.expressions.value(term, span)));
        } else if (!(term instanceof Term.Array(DeviceArray array))) {
            throw Errors.at(
                    span,
                    "expected " + type.span().text() + ", found " + term.describe(),
                    "an array is declared without a value, and starts as zeros");
        } else if (!array.element().equals(element) || array.rank() != type.rank() || !hasSizes(array, type, scope)) {
            throw Errors.at(
                    span,
                    "expected " + type.span().text() + ", found " + BufferType.describe(array.element(), array.rank()));
        }
        return term;
    }

    private boolean hasSizes(DeviceArray array, TypeSyntax type, Scope scope) {
        return type.sizes().isEmpty()
                || (array instanceof LocalArray local && local.shape().equals(shape(type, scope)));
    }

    private DType dtype(TypeSyntax type, Scope scope) {
        if (!(unit.expressions.term(type.element(), scope) instanceof Term.Type(DType dtype))) {
            throw Errors.notDType(type.element().span());
        }
        unit.requireSupported(dtype, type.span());
        return dtype;
    }

    private Term withoutValue(Stmt.Declare declare, TypeSyntax type, Scope scope) {
        DType element = dtype(type, scope);
        boolean shared = declare.binding() == Stmt.Binding.SHARED;
        if (type.rank() == 0 && !shared) {
            return new Term.Data(Value.zero(element));
        } else if (type.sizes().isEmpty()) {
            throw Errors.at(
                    type.span(),
                    "an array needs a size",
                    "write " + element + "[4], or " + element + "[1] for one value");
        }
        List<Integer> shape = shape(type, scope);
        long count = 1;
        for (int size : shape) {
            count = Math.min(count * size, Integer.MAX_VALUE);
        }
        reserve(shared, count * element.size(), declare.span());
        Memory.Space space = shared ? Memory.Space.SHARED : Memory.Space.PRIVATE;
        String name = ((Stmt.Single) declare.target()).name();
        LocalArray array = new LocalArray(unit.builder.array(name, space, element, (int) count), shape);
        if (shared) {
            sharedArrays.add(array);
        } else {
            array.clear(unit.builder);
        }
        return new Term.Array(array);
    }

    private List<Integer> shape(TypeSyntax type, Scope scope) {
        List<Integer> shape = new ArrayList<>();
        for (Expr size : type.sizes()) {
            BigInteger known = unit.expressions.value(size, scope).knownInteger();
            if (known == null) {
                throw Errors.at(
                        size.span(),
                        "an array's size must be an integer that is known when the kernel is compiled",
                        "use a literal, an outer let or a const parameter");
            } else if (known.signum() <= 0) {
                throw Errors.at(size.span(), "an array's size must be at least 1");
            }
            shape.add(known.bitLength() < Integer.SIZE ? known.intValue() : Integer.MAX_VALUE);
        }
        return shape;
    }

    private void reserve(boolean shared, long bytes, Span span) {
        if (shared) {
            sharedBytes += bytes;
            requireSharedRoom(sharedBytes, unit.builder.target(), span);
            return;
        }
        privateBytes += bytes;
        if (privateBytes > Target.PRIVATE_BYTES) {
            throw Errors.at(
                    span,
                    "the kernel's private arrays are too large",
                    "a thread has " + Target.PRIVATE_BYTES + " bytes for all of them; use a buffer for more");
        }
    }

    static void requireSharedRoom(long bytes, Target target, Span span) {
        if (bytes > target.sharedBytes()) {
            throw Errors.at(
                    span,
                    "the kernel needs more shared memory than this device has",
                    "a block has " + target.sharedBytes() + " bytes for shared arrays and block functions");
        }
    }

    void struct(Stmt.Struct struct, Scope scope) {
        SequencedMap<String, DType> members = new LinkedHashMap<>();
        for (Stmt.Field field : struct.fields()) {
            if (field.type().rank() > 0) {
                throw Errors.at(
                        field.type().span(), "a struct's field cannot be an array", "use a vector, such as f32x4");
            }
            members.put(field.name(), dtype(field.type(), scope));
        }
        Stmt.Single name = struct.name();
        scope.declare(name.name(), name.span(), new Term.Type(StructType.of(name.name(), members)));
    }
}
