package org.gleba.language.kernel;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.build.BufferArray;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.DeviceArray;
import org.gleba.interop.ir.build.Location;
import org.gleba.interop.ir.build.TextureArray;
import org.gleba.interop.ir.build.Value;
import org.gleba.language.syntax.Expr;
import org.jspecify.annotations.Nullable;

/** What an expression in a kernel stands for. Only {@link Data} exists as the kernel runs; the rest is compiled away. */
sealed interface Term {
    record Data(Value value) implements Term {}

    /** Something that can be assigned to, and has not been read yet. */
    record Reference(Location location) implements Term {}

    record Array(DeviceArray array) implements Term {}

    record Shape(DeviceArray array) implements Term {}

    /** {@code global_id} or one of its like. */
    record Coordinates(String name) implements Term {}

    record Range(Value from, Value to, Value step) implements Term {}

    record Closure(Expr.Function syntax, Scope scope) implements Term {}

    record Builtin(String name) implements Term {}

    record Type(DType type) implements Term {}

    record Namespace(Outer.Scope members) implements Term {}

    record Text(List<Piece> pieces) implements Term {
        static Text of(String text) {
            return new Text(List.of(new Piece(text, null, null)));
        }
    }

    /** Literal text, then perhaps a value. */
    record Piece(
            String text, @Nullable Value value, @Nullable String format) {}

    record Nothing(String description) implements Term {
        static final Nothing NIL = new Nothing("nil");
    }

    /** Reads like "a buffer". */
    default String describe() {
        return switch (this) {
            case Data data -> "a value of type " + data.value().type();
            case Reference reference ->
                "a value of type " + reference.location().type();
            case Array(TextureArray texture) -> texture.type().describe();
            case Array array -> array.array() instanceof BufferArray ? "a buffer" : "an array";
            case Shape _ -> "a shape";
            case Coordinates coordinates -> coordinates.name() + " as a whole";
            case Range _ -> "a range";
            case Closure _, Builtin _ -> "a function";
            case Type _ -> "a dtype";
            case Namespace _ -> "a namespace";
            case Text _ -> "a string";
            case Nothing nothing -> nothing.description();
        };
    }

    /** Whether an assignment to some variable could change what this stands for. */
    default boolean canChange() {
        return this instanceof Data data
                ? data.value() instanceof Value.Typed
                : this instanceof Reference || this instanceof Range || this instanceof Text;
    }

    /** This term as it is now, whatever is assigned later. */
    default Term frozen(Builder builder, String hint) {
        return switch (this) {
            case Data data -> new Data(frozen(builder, hint, data.value()));
            case Reference reference -> new Reference(reference.location().frozen());
            case Range(Value from, Value to, Value step) ->
                new Range(frozen(builder, hint, from), frozen(builder, hint, to), frozen(builder, hint, step));
            case Text text -> {
                List<Piece> pieces = new ArrayList<>();
                for (Piece piece : text.pieces()) {
                    Value value = piece.value();
                    pieces.add(
                            value == null
                                    ? piece
                                    : new Piece(piece.text(), frozen(builder, hint, value), piece.format()));
                }
                yield new Text(pieces);
            }
            default -> this;
        };
    }

    private static Value frozen(Builder builder, String hint, Value value) {
        return value instanceof Value.Typed typed ? typed.frozen(builder, hint) : value;
    }
}
