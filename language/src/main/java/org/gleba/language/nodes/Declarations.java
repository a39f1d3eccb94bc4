package org.gleba.language.nodes;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.language.runtime.Local;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.SourceError;
import org.gleba.language.syntax.Stmt;

/** Builds the targets of the names that statements declare. */
final class Declarations {
    private Declarations() {}

    /** Tells a block of the names that a statement in it will declare. */
    static void announce(Stmt statement, Scope scope) {
        switch (statement) {
            case Stmt.Declare declare -> announce(declare.target(), kind(declare.binding()), scope);
            case Stmt.Function function -> {
                announce(function.name(), Local.Kind.FIXED, scope);
                scope.announceFunction(function.name().name());
            }
            case Stmt.Kernel kernel -> announce(kernel.name(), Local.Kind.FIXED, scope);
            case Stmt.Struct struct -> announce(struct.name(), Local.Kind.FIXED, scope);
            case Stmt.Import importing -> announce(importing.name(), Local.Kind.FIXED, scope);
            default -> {}
        }
    }

    private static void announce(Stmt.Pattern pattern, Local.Kind kind, Scope scope) {
        if (pattern instanceof Stmt.Single single) {
            scope.announce(single.name(), kind);
            return;
        }
        for (Stmt.Pattern item : ((Stmt.Unpack) pattern).items()) {
            announce(item, kind, scope);
        }
    }

    /** The variables that a declaration or an assignment gives values to. */
    static List<String> written(Stmt statement) {
        List<String> names = new ArrayList<>();
        if (statement instanceof Stmt.Declare declare) {
            addNames(declare.target(), names);
        } else if (statement instanceof Stmt.Assign assign) {
            addNames(assign.target(), names);
        }
        return names;
    }

    private static void addNames(Stmt.Pattern pattern, List<String> names) {
        if (pattern instanceof Stmt.Single single) {
            names.add(single.name());
            return;
        }
        for (Stmt.Pattern item : ((Stmt.Unpack) pattern).items()) {
            addNames(item, names);
        }
    }

    private static void addNames(Expr target, List<String> names) {
        if (target instanceof Expr.Name name) {
            names.add(name.name());
        } else if (target instanceof Expr.ListLiteral list) {
            for (Expr item : list.items()) {
                addNames(item, names);
            }
        }
    }

    static Local.Kind kind(Stmt.Binding binding) {
        return binding == Stmt.Binding.VAR ? Local.Kind.VARIABLE : Local.Kind.FIXED;
    }

    /** Unless {@code strict}, a name may be declared twice: a kernel's mistakes are for its compiler to report. */
    static TargetNode target(Stmt.Pattern pattern, Local.Kind kind, Scope scope, boolean strict) {
        if (pattern instanceof Stmt.Unpack unpack) {
            TargetNode[] targets = new TargetNode[unpack.items().size()];
            for (int i = 0; i < targets.length; i++) {
                targets[i] = target(unpack.items().get(i), kind, scope, strict);
            }
            return new TargetNode.Unpack(pattern.span(), targets);
        }
        String name = ((Stmt.Single) pattern).name();
        if (!scope.declare(name) && strict) {
            throw new SourceError(
                    ErrorKind.NAME,
                    pattern.span(),
                    "'" + name + "' is already declared in this block",
                    "choose another name, or declare it once with var and assign to it");
        }
        if (scope.isTopLevel()) {
            return new TargetNode.Define(pattern.span(), scope.globals(), name, kind == Local.Kind.VARIABLE);
        }
        Local local = scope.announce(name, kind);
        return new TargetNode.ToLocal(
                pattern.span(),
                new CellAccess(local, CellAccess.OWN),
                scope.holdingsOf(local),
                kind == Local.Kind.PARAMETER ? TargetNode.ToLocal.Mode.BIND : TargetNode.ToLocal.Mode.DECLARE);
    }
}
