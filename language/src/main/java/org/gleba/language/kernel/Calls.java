package org.gleba.language.kernel;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.build.DeviceArray;
import org.gleba.interop.ir.build.Value;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Parameter;
import org.gleba.language.syntax.SourceError;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.TypeSyntax;

/** Compiles calls. A script's function is inlined at each of its calls. */
final class Calls {
    /** A function being inlined, with the functions that it was given: the same again means recursion. */
    private record Active(Expr.Function function, List<Span> functionArguments) {}

    private final Compilation unit;
    private final Deque<Active> active = new ArrayDeque<>();
    private final IdentityHashMap<Expr.Function, Set<String>> assignedNames = new IdentityHashMap<>();

    Calls(Compilation unit) {
        this.unit = unit;
    }

    Term call(Expr.Call call, Scope scope) {
        Term callee;
        if (call.callee() instanceof Expr.Member member) {
            Term owner = unit.expressions.reference(member.target(), scope);
            if (owner instanceof Term.Array(DeviceArray array)
                    && array.rank() == 0
                    && member.name().equals("item")
                    && call.arguments().isEmpty()) {
                return new Term.Data(unit.expressions.value(owner, call.span()));
            }
            callee = unit.accesses.member(owner, member);
        } else {
            callee = unit.expressions.term(call.callee(), scope);
        }
        return switch (callee) {
            case Term.Builtin(String name) -> unit.builtins.call(name, call, scope);
            case Term.Type(DType type) -> construct(type, call, scope);
            case Term.Closure closure -> inline(closure, call, arguments(call, scope));
            default -> throw Errors.at(call.callee().span(), "cannot call " + callee.describe());
        };
    }

    List<Term> arguments(Expr.Call call, Scope scope) {
        List<Expr.Argument> arguments = call.arguments();
        return unit.flow.inOrder(
                arguments.size(), i -> unit.expressions.term(arguments.get(i).value(), scope));
    }

    private Term construct(DType type, Expr.Call call, Scope scope) {
        List<Term> arguments = arguments(call, scope);
        List<Value> values = new ArrayList<>();
        if (type instanceof StructType struct) {
            List<String> names = new ArrayList<>();
            struct.fields().forEach(field -> names.add(field.name()));
            Map<String, Integer> positions = match(struct.name(), names, call);
            for (String name : names) {
                Integer position = positions.get(name);
                if (position == null) {
                    throw Errors.at(call.span(), struct + " needs a value for '" + name + "'");
                }
                values.add(unit.expressions.value(
                        arguments.get(position), call.arguments().get(position).span()));
            }
        } else {
            requireUnnamed(type.toString(), call);
            values.addAll(values(arguments, call));
        }
        return new Term.Data(unit.conversions.construct(type, values));
    }

    List<Value> values(List<Term> arguments, Expr.Call call) {
        List<Value> values = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            values.add(unit.expressions.value(
                    arguments.get(i), call.arguments().get(i).span()));
        }
        return values;
    }

    static void requireUnnamed(String function, Expr.Call call) {
        for (Expr.Argument argument : call.arguments()) {
            if (argument.name() != null) {
                throw Errors.at(argument.span(), function + " takes no named arguments in a kernel");
            }
        }
    }

    /** For each parameter that is given, the position of its argument. */
    private static Map<String, Integer> match(String function, List<String> parameters, Expr.Call call) {
        List<Expr.Argument> arguments = call.arguments();
        Set<String> known = new HashSet<>(parameters);
        Map<String, Integer> positions = new HashMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            Expr.Argument argument = arguments.get(i);
            String name = argument.name();
            if (name == null && i >= parameters.size()) {
                String most = Errors.count(parameters.size(), "argument", "arguments");
                throw Errors.at(call.span(), function + " takes " + most + ", not " + arguments.size());
            } else if (name != null && !known.contains(name)) {
                throw Errors.at(argument.span(), function + " has no parameter named '" + name + "'");
            } else if (positions.put(name == null ? parameters.get(i) : name, i) != null) {
                throw Errors.at(argument.span(), function + " got the argument '" + name + "' twice");
            }
        }
        return positions;
    }

    Term inline(Term.Closure closure, Expr.Call call, List<Term> arguments) {
        Expr.Function function = closure.syntax();
        Active entry = new Active(function, functionsAmong(arguments));
        refuseRecursion(entry, call);
        Join results = new Join(unit.builder);
        unit.limits.enter(call.span(), Limits.CALL);
        try {
            unit.flow.block(label -> {
                Scope scope = closure.scope().inFunction(new Scope.Exit(label, results));
                bindParameters(function, call, arguments, scope);
                active.push(entry);
                try {
                    unit.statements.run(function.body(), scope);
                } catch (SourceError error) {
                    throw Errors.calledFrom(error, call.span());
                } finally {
                    active.pop();
                }
                results.arrive(Term.Nothing.NIL);
            });
        } finally {
            unit.limits.leave(Limits.CALL);
        }
        return results.result(call.span());
    }

    private void bindParameters(Expr.Function function, Expr.Call call, List<Term> arguments, Scope scope) {
        String title = function.name() == null ? "this function" : function.name();
        List<String> names = new ArrayList<>();
        function.parameters().forEach(parameter -> names.add(parameter.name()));
        Map<String, Integer> positions = match(title, names, call);
        Set<String> assigned = assignedNames.computeIfAbsent(function, _ -> AssignedNames.in(function.body()));
        // A default may assign to a variable that an argument reads, so all arguments are copied first.
        List<Term> copies = new ArrayList<>(arguments);
        for (String name : names) {
            Integer position = positions.get(name);
            if (position != null) {
                copies.set(position, arguments.get(position).frozen(unit.builder, name));
            }
        }
        for (Parameter parameter : function.parameters()) {
            Integer position = positions.get(parameter.name());
            Expr written = position == null
                    ? parameter.defaultValue()
                    : call.arguments().get(position).value();
            if (written == null) {
                throw Errors.at(call.span(), title + " needs a value for '" + parameter.name() + "'");
            }
            Term argument = position == null
                    ? unit.expressions.term(written, scope).frozen(unit.builder, parameter.name())
                    : copies.get(position);
            TypeSyntax type = parameter.type();
            if (type != null) {
                argument = unit.declarations
                        .conform(argument, type, scope, written.span())
                        .frozen(unit.builder, parameter.name());
            }
            unit.declarations.parameter(parameter, argument, assigned, scope);
        }
    }

    private static List<Span> functionsAmong(List<Term> arguments) {
        List<Span> functions = new ArrayList<>();
        for (Term argument : arguments) {
            if (argument instanceof Term.Closure closure) {
                functions.add(closure.syntax().span());
            }
        }
        return functions;
    }

    /**
     * Closures of one function can call each other and yet end, as those that {@code compose(f, g)} makes do. So only
     * a call by the function's own name is refused here, and any other recursion by the limit on depth.
     */
    private void refuseRecursion(Active entry, Expr.Call call) {
        String name = entry.function().name();
        if (!(call.callee() instanceof Expr.Name written) || !written.name().equals(name)) {
            return;
        }
        for (Active caller : active) {
            if (caller.function().span().equals(entry.function().span())
                    && caller.functionArguments().equals(entry.functionArguments())) {
                throw Errors.at(
                        call.span(), "a kernel cannot use recursion, and '" + name + "' calls itself", "use a loop");
            }
        }
    }
}
