package org.gleba.language.excerpt;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.StructType;
import org.gleba.language.kernel.Outer;
import org.gleba.language.runtime.BuiltinNames;
import org.gleba.language.runtime.DeviceFunction;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.runtime.Outers;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Parser;
import org.gleba.language.syntax.SourceText;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.Stmt;
import org.gleba.language.syntax.TypeSyntax;
import org.gleba.language.values.BigInt;
import org.gleba.language.values.Bits;
import org.gleba.language.values.Composite;
import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Operators;
import org.jspecify.annotations.Nullable;

/**
 * The kernels of a script that is never run. Its functions are only compiled into them, and a {@code let} is worked out
 * when they name it, from literals, operators and dtypes alone. So the script can do nothing on the host.
 */
public final class Excerpt implements Outer.Scope {
    private static final Set<BinaryOperator> NOT_ARITHMETIC = Set.of(BinaryOperator.AND, BinaryOperator.OR);

    private final Map<String, Stmt> declarations = new HashMap<>();
    private final Map<String, Object> values = new HashMap<>();
    private final Set<String> started = new HashSet<>();
    private final @Nullable Excerpt base;
    private final BuiltinNames builtins = GlebaContext.current().builtins();

    /** {@code base} has the names that this script lacks. */
    public Excerpt(String name, String text, @Nullable Excerpt base) {
        this.base = base;
        for (Stmt statement : Parser.parse(new SourceText(name, text, name)).statements()) {
            Stmt.Pattern target = switch (statement) {
                case Stmt.Kernel kernel -> kernel.name();
                case Stmt.Function function -> function.name();
                case Stmt.Struct struct -> struct.name();
                case Stmt.Declare declaration -> declaration.target();
                case Stmt.Import file -> file.name();
                default -> null;
            };
            if (target instanceof Stmt.Single single) {
                declarations.put(single.name(), statement);
            }
        }
    }

    /** Null if the script itself has no such kernel. */
    public Stmt.@Nullable Kernel kernel(String name) {
        return declarations.get(name) instanceof Stmt.Kernel kernel ? kernel : null;
    }

    /** What to pass to a kernel for the function of that name; null if there is none. */
    public @Nullable Object function(String name) {
        if (base != null && !(declarations.containsKey(name) && isFunction(lookup(name)))) {
            return base.function(name);
        }
        Outer meaning = lookup(name);
        return meaning != null && isFunction(meaning) ? new DeviceFunction(meaning) : null;
    }

    private static boolean isFunction(@Nullable Outer meaning) {
        return meaning instanceof Outer.Function || meaning instanceof Outer.Builtin;
    }

    @Override
    public @Nullable Outer lookup(String name) {
        return switch (declarations.get(name)) {
            case null -> base != null ? base.lookup(name) : builtins.lookup(name);
            case Stmt.Kernel _ -> new Outer.Unsupported("a kernel");
            case Stmt.Declare declaration when declaration.binding() == Stmt.Binding.VAR -> new Outer.Variable();
            default -> Outers.of(Objects.requireNonNull(value(name)));
        };
    }

    private @Nullable Object value(String name) {
        Stmt declaration = declarations.get(name);
        if (declaration == null) {
            return base != null ? base.value(name) : builtins.member(name);
        }
        Object value = values.get(name);
        if (value == null) {
            if (!started.add(name)) {
                throw error(declaration.span(), "'" + name + "' is defined by itself", null);
            }
            try {
                value = evaluate(declaration);
            } finally {
                started.remove(name);
            }
            values.put(name, value);
        }
        return value;
    }

    private Object evaluate(Stmt declaration) {
        if (declaration instanceof Stmt.Function function) {
            return evaluate(function.function());
        } else if (declaration instanceof Stmt.Struct struct) {
            SequencedMap<String, DType> fields = new LinkedHashMap<>();
            struct.fields()
                    .forEach(field ->
                            fields.put(field.name(), dtype(field.type()).type()));
            return new DTypeValue(StructType.of(struct.name().name(), fields));
        } else if (declaration instanceof Stmt.Declare constant && constant.value() != null) {
            Object value = evaluate(constant.value());
            if (constant.type() == null) {
                return value;
            }
            DType type = dtype(constant.type()).type();
            return Bits.decode(type, Bits.leaves(type, value), 0);
        }
        throw needsHost(declaration.span());
    }

    private DTypeValue dtype(TypeSyntax type) {
        if (type.rank() == 0 && evaluate(type.element()) instanceof DTypeValue dtype) {
            return dtype;
        }
        throw error(type.span(), "this is not a dtype", null);
    }

    private Object evaluate(Expr expression) {
        Object value = switch (expression) {
            case Expr.BoolLiteral literal -> literal.value();
            case Expr.IntLiteral literal -> BigInt.of(literal.value());
            case Expr.FloatLiteral literal -> literal.value();
            case Expr.StringLiteral literal -> literal.value();
            case Expr.Function function -> new DeviceFunction(new Outer.Function(function, this));
            case Expr.Name name -> value(name.name());
            case Expr.Member member ->
                evaluate(member.target()) instanceof BuiltinNames names ? names.member(member.name()) : null;
            case Expr.Unary unary -> Operators.unary(unary.operator(), number(unary.operand()));
            case Expr.Binary binary
            when !NOT_ARITHMETIC.contains(binary.operator()) ->
                Operators.binary(binary.operator(), number(binary.left()), number(binary.right()));
            case Expr.Call call -> construct(call);
            default -> null;
        };
        if (value == null) {
            throw expression instanceof Expr.Name name
                    ? error(name.span(), "'" + name.name() + "' is not defined", null)
                    : needsHost(expression.span());
        }
        return value;
    }

    private Object number(Expr operand) {
        Object value = evaluate(operand);
        if (value instanceof Composite || Numbers.of(value) != null) {
            return value;
        }
        throw needsHost(operand.span());
    }

    private @Nullable Object construct(Expr.Call call) {
        if (!(evaluate(call.callee()) instanceof DTypeValue dtype)) {
            return null;
        }
        List<Object> arguments = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Expr.Argument argument : call.arguments()) {
            arguments.add(number(argument.value()));
            if (argument.name() != null) {
                names.add(argument.name());
            }
        }
        return dtype.call(arguments.toArray(), names.toArray(new String[0]));
    }

    private static GlebaError needsHost(Span span) {
        return error(
                span,
                "a replay runs no host code, so its kernel cannot use this",
                "write the value out, with literals, operators and dtypes");
    }

    private static GlebaError error(Span span, String sentence, @Nullable String hint) {
        return new GlebaError(ErrorKind.COMPILE, sentence, hint, span);
    }
}
