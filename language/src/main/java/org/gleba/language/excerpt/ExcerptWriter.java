package org.gleba.language.excerpt;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.language.kernel.Outer;
import org.gleba.language.runtime.Outers;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.FreeNames;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.Stmt;
import org.gleba.language.values.Bits;
import org.gleba.language.values.FloatText;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Writes a kernel out as a script of its own, with all that it names: functions as their authors wrote them, and
 * constants and structs by their values. Things keep their names, but for a number where two have the same.
 */
public final class ExcerptWriter {
    private static final String BUILT_INS = "gleba";

    private final Outer.Scope builtins;

    /** What each name stands for: an {@link Outer}, or something that equals nothing. */
    private final Map<String, Object> meanings = new HashMap<>();

    private final Map<StructType, StructType> structs = new HashMap<>();
    private final List<String> constants = new ArrayList<>();
    private final Deque<String> functions = new ArrayDeque<>();
    private final Deque<Runnable> unwritten = new ArrayDeque<>();
    private final String kernel;

    public ExcerptWriter(Stmt.Kernel syntax, Outer.Scope scope, Outer.Scope builtins) {
        this.builtins = builtins;
        meanings.put(BUILT_INS, new Object());
        meanings.put(syntax.name().name(), new Object());
        Span span = syntax.span();
        kernel = copy(span, span.start(), new FreeNames(syntax.parameters(), syntax.body()), scope);
    }

    public String text() {
        while (!unwritten.isEmpty()) {
            unwritten.remove().run();
        }
        List<String> parts = new ArrayList<>(functions);
        if (!constants.isEmpty()) {
            parts.addFirst(String.join("\n", constants));
        }
        parts.add(kernel);
        return String.join("\n\n", parts) + "\n";
    }

    /** Adds a function that is passed to the kernel, and gives its name. One without a name is called {@code wish}. */
    public String function(Object value, String wish) {
        Outer function = Outers.of(value);
        String own = function instanceof Outer.Builtin builtin
                ? builtin.name()
                : function instanceof Outer.Function written ? written.syntax().name() : null;
        return name(own != null ? own : wish, function, _ -> true);
    }

    /** Adds the structs in a type, and gives the type as the script has it, where a struct may have another name. */
    public DType type(DType type) {
        if (!(type instanceof StructType struct)) {
            return type;
        }
        StructType written = structs.get(struct);
        if (written == null) {
            SequencedMap<String, DType> members = new LinkedHashMap<>();
            StringJoiner fields = new StringJoiner(", ", " { ", " }");
            for (StructType.Field field : struct.fields()) {
                members.put(field.name(), type(field.type()));
                fields.add(field.name() + ": " + typeName(field.type()));
            }
            Outer meaning = new Outer.Type(struct);
            String name = choose(struct.name(), meaning, _ -> true);
            meanings.put(name, meaning);
            constants.add("struct " + name + fields);
            written = StructType.of(name, members);
            structs.put(struct, written);
        }
        return written;
    }

    private String typeName(DType type) {
        return type instanceof StructType
                ? type(type).toString()
                : name(type.toString(), new Outer.Type(type), _ -> true);
    }

    private String choose(String wish, Outer meaning, Predicate<String> visible) {
        String name = wish;
        for (int number = 2; !meanings.getOrDefault(name, meaning).equals(meaning) || !visible.test(name); number++) {
            name = wish + "_" + number;
        }
        return name;
    }

    private String name(String wish, Outer meaning, Predicate<String> visible) {
        if (meaning instanceof Outer.Type(DType type)) {
            type(type);
        }
        String name = choose(wish, meaning, visible);
        if (meanings.put(name, meaning) == null && !meaning.equals(builtins.lookup(name))) {
            if (meaning instanceof Outer.Function function) {
                unwritten.add(() -> functions.addFirst(declaration(name, function)));
            } else {
                String value = literal(meaning, wish);
                constants.add("let " + name + " = " + value);
            }
        }
        return name;
    }

    private String declaration(String name, Outer.Function function) {
        Expr.Function syntax = function.syntax();
        Span span = syntax.span();
        int parameters = span.start() + span.text().indexOf('(');
        String rest = copy(span, parameters, new FreeNames(syntax.parameters(), syntax.body()), function.scope());
        // The line breaks in the body of fn(a) => ... may have been allowed only by brackets around it.
        boolean needsBrackets =
                rest.contains("\n") && !syntax.body().span().text().startsWith("{");
        return needsBrackets ? "let " + name + " = (fn" + rest + ")" : "fn " + name + rest;
    }

    /** The text of the span from {@code start} on, with the script's names for what lies outside it. */
    private String copy(Span span, int start, FreeNames names, Outer.Scope scope) {
        String source = span.source().text();
        StringBuilder text = new StringBuilder();
        int copied = start;
        for (Expr use : names.uses()) {
            Reference reference = resolve(use, scope);
            Outer meaning = reference.meaning();
            if (meaning != null && !(meaning instanceof Outer.Variable || meaning instanceof Outer.Unsupported)) {
                String written = reference.span().text();
                text.append(source, copied, reference.span().start());
                text.append(name(reference.name(), meaning, name -> name.equals(written) || !names.declares(name)));
                copied = reference.span().end();
            }
        }
        text.append(source, copied, span.end());
        String line = source.substring(source.lastIndexOf('\n', span.start()) + 1, span.start());
        String indent = line.substring(0, line.length() - line.stripLeading().length());
        return text.toString().replace("\r\n", "\n").replace("\n" + indent, "\n");
    }

    /** The start of a path that leads through namespaces, such as {@code geo.origin} of {@code geo.origin.x}. */
    private record Reference(
            Span span, String name, @Nullable Outer meaning) {}

    private static Reference resolve(Expr path, Outer.Scope scope) {
        if (!(path instanceof Expr.Member member)) {
            String name = ((Expr.Name) path).name();
            return new Reference(path.span(), name, scope.lookup(name));
        }
        Reference target = resolve(member.target(), scope);
        return target.meaning() instanceof Outer.Namespace(Outer.Scope members)
                ? new Reference(member.span(), member.name(), members.lookup(member.name()))
                : target;
    }

    private String literal(Outer value, String name) {
        return switch (value) {
            case Outer.Int(BigInteger integer) -> integer.toString();
            case Outer.Real(double real) -> real(real, Scalar.F64);
            case Outer.Bool(boolean truth) -> Boolean.toString(truth);
            case Outer.Text(String text) -> Strings.quote(text);
            case Outer.Type(DType type) -> type instanceof StructType ? typeName(type) : BUILT_INS + "." + type;
            case Outer.Builtin(String builtin) -> BUILT_INS + "." + builtin;
            case Outer.Composite(DType type, List<Long> leaves) -> composite(type, leaves.iterator());
            default ->
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "cannot write out a kernel that uses the whole namespace '" + name + "' as a value",
                        "name its members instead");
        };
    }

    private String composite(DType type, Iterator<Long> leaves) {
        if (type instanceof Scalar scalar) {
            long bits = leaves.next();
            return scalar.isFloat() ? real(scalar.decode(bits), scalar) : Printer.repr(Bits.decode(scalar, bits));
        }
        StringJoiner parts = new StringJoiner(", ", typeName(type) + "(", ")");
        if (type instanceof StructType struct) {
            struct.fields().forEach(field -> parts.add(composite(field.type(), leaves)));
        } else {
            type.leaves().forEach(lane -> parts.add(composite(lane.type(), leaves)));
        }
        return parts.toString();
    }

    private static String real(double value, Scalar type) {
        if (Double.isFinite(value)) {
            return FloatText.shortest(value, type);
        }
        return (value < 0 ? "-" : "") + BUILT_INS + (Double.isNaN(value) ? ".nan" : ".inf");
    }
}
