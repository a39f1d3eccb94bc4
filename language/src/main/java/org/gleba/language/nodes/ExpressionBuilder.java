package org.gleba.language.nodes;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.arrays.ArrayMethods;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.SourceError;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.Stmt;
import org.gleba.language.syntax.TypeSyntax;
import org.gleba.language.values.BigInt;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Slice;
import org.jspecify.annotations.Nullable;

/** Builds the nodes of expressions. */
final class ExpressionBuilder {
    private final StatementBuilder statements;

    ExpressionBuilder(StatementBuilder statements) {
        this.statements = statements;
    }

    ExpressionNode build(Expr expr, Scope scope) {
        return tagged(untagged(expr, scope), expr, scope);
    }

    private static ExpressionNode tagged(ExpressionNode node, Expr expr, Scope scope) {
        Site site = node.tag(Site.EXPRESSION, new Site(expr.span(), scope));
        if (expr instanceof Expr.Call) {
            site.add(Site.CALL);
        } else if (expr instanceof Expr.Name name) {
            site.addVariables(Site.READ, List.of(name.name()));
        }
        return node;
    }

    private ExpressionNode untagged(Expr expr, Scope scope) {
        Span span = expr.span();
        return switch (expr) {
            case Expr.Name name -> read(name, scope);
            case Expr.Call call -> call(call, scope);
            case Expr.Binary binary -> binary(binary, scope);
            case Expr.IntLiteral literal -> new ConstantNode(span, integer(literal));
            case Expr.FloatLiteral literal -> new ConstantNode(span, literal.value());
            case Expr.StringLiteral literal -> {
                GlebaContext.current().literals().note(literal.value(), span);
                yield new ConstantNode(span, literal.value());
            }
            case Expr.BoolLiteral literal -> new ConstantNode(span, literal.value());
            case Expr.NilLiteral _ -> new ConstantNode(span, Nil.VALUE);
            case Expr.Template template -> template(template, scope);
            case Expr.ListLiteral list -> new ListNode(span, buildAll(list.items(), scope));
            case Expr.MapLiteral map -> map(map, scope);
            case Expr.Unary unary -> UnaryNodeGen.create(span, unary.operator(), operand(unary.operand(), scope));
            case Expr.Index index ->
                new IndexNode.Read(span, build(index.target(), scope), buildAll(index.subscripts(), scope));
            case Expr.Slice slice -> {
                Slice constant = SliceNode.constant(slice);
                yield constant != null
                        ? new ConstantNode(span, constant)
                        : new SliceNode(
                                span,
                                orNil(slice.start(), span, scope),
                                orNil(slice.stop(), span, scope),
                                orNil(slice.step(), span, scope));
            }
            case Expr.Member member ->
                MemberNodeGen.create(member.nameSpan(), member.name(), build(member.target(), scope));
            case Expr.Function function ->
                statements.function(function, function.name() == null ? "<fn>" : function.name(), scope);
            case Expr.If choice -> statements.valueOf(choice, scope);
        };
    }

    /** Builds an expression whose parent takes it as a {@link Deferred}, if it turns out to be element-wise work. */
    private ExpressionNode operand(Expr expr, Scope scope) {
        ExpressionNode node = build(expr, scope);
        if (node instanceof FusingNode fusing) {
            fusing.fuseWithParent(scope.layout().fusion());
        }
        return node;
    }

    ExpressionNode orNil(@Nullable Expr expr, Span span, Scope scope) {
        return expr == null ? new ConstantNode(span, Nil.VALUE) : build(expr, scope);
    }

    ExpressionNode[] buildAll(List<Expr> exprs, Scope scope) {
        ExpressionNode[] nodes = new ExpressionNode[exprs.size()];
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = build(exprs.get(i), scope);
        }
        return nodes;
    }

    private static Object integer(Expr.IntLiteral literal) {
        try {
            return BigInt.of(literal.value());
        } catch (GlebaError e) {
            throw new SourceError(e.kind(), literal.span(), e.getMessage(), e.hint());
        }
    }

    private static ExpressionNode read(Expr.Name name, Scope scope) {
        if (scope.awaitsFunction(name.name())) {
            // In a kernel the name would mean that function, so here it must not quietly mean an outer one.
            return new RefusalNode(name.span(), () -> NameErrors.tooEarly(name.name()));
        }
        CellAccess access = scope.resolve(name.name());
        return access != null
                ? new ReadLocalNode(name.span(), access)
                : new ReadGlobalNode(name.span(), scope.globals().global(name.name()), scope);
    }

    private ExpressionNode binary(Expr.Binary binary, Scope scope) {
        BinaryOperator operator = binary.operator();
        if (operator == BinaryOperator.AND || operator == BinaryOperator.OR) {
            return new LogicNode(
                    binary.span(),
                    operator == BinaryOperator.OR,
                    build(binary.left(), scope),
                    build(binary.right(), scope));
        }
        BinaryNode node =
                BinaryNode.of(binary.span(), operator, operand(binary.left(), scope), operand(binary.right(), scope));
        return node.endingWith(binary.right());
    }

    private ExpressionNode call(Expr.Call call, Scope scope) {
        ExpressionNode callee =
                call.callee() instanceof Expr.Member member && ArrayMethods.NAMES.contains(member.name())
                        ? tagged(
                                MemberNodeGen.create(member.nameSpan(), member.name(), operand(member.target(), scope)),
                                member,
                                scope)
                        : build(call.callee(), scope);
        List<ExpressionNode> values = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Expr.Argument argument : call.arguments()) {
            values.add(operand(argument.value(), scope));
            if (argument.name() != null) {
                names.add(argument.name());
            }
        }
        CallNode node = new CallNode(
                call.span(),
                callee,
                values.toArray(new ExpressionNode[0]),
                names.toArray(GlebaValue.NO_NAMES),
                scope.layout().fusion());
        return values.isEmpty()
                ? node
                : node.endingWith(call.arguments().getLast().value());
    }

    private ExpressionNode template(Expr.Template template, Scope scope) {
        ExpressionNode[] pieces = new ExpressionNode[template.pieces().size()];
        for (int i = 0; i < pieces.length; i++) {
            Expr.Piece piece = template.pieces().get(i);
            ExpressionNode value = build(piece.value(), scope);
            boolean plain = piece.value() instanceof Expr.StringLiteral && piece.format() == null;
            pieces[i] = plain ? value : new TemplateNode.Piece(value, piece.format());
        }
        return new TemplateNode(template.span(), pieces);
    }

    private ExpressionNode map(Expr.MapLiteral map, Scope scope) {
        List<Expr> keysAndValues = new ArrayList<>();
        for (Expr.Entry entry : map.entries()) {
            keysAndValues.add(entry.key());
            keysAndValues.add(entry.value());
        }
        return new MapNode(map.span(), buildAll(keysAndValues, scope));
    }

    /** The value of a declaration or parameter. An array's type is not checked on the host. */
    ExpressionNode typed(@Nullable TypeSyntax type, @Nullable ExpressionNode value, Scope scope) {
        if (type == null) {
            return Objects.requireNonNull(value);
        }
        // Even where they are not used, building these captures the names in them for the kernel compiler.
        TypeNode element = new TypeNode(build(type.element(), scope), value != null);
        List<ExpressionNode> operands = new ArrayList<>(List.of(element));
        operands.addAll(List.of(buildAll(type.sizes(), scope)));
        if (value != null) {
            return type.rank() == 0 ? new ConvertNode(value.span, element, value) : value;
        }
        return type.sizes().size() == type.rank()
                ? new ZeroNode(type.span(), operands.toArray(new ExpressionNode[0]))
                : new RefusalNode(type.span(), "an array with no value needs its sizes");
    }

    StatementNode assignment(Stmt.Assign assign, Scope scope) {
        Span span = assign.span();
        BinaryOperator operator = assign.operator();
        if (assign.target() instanceof Expr.ListLiteral) {
            ExpressionNode items = build(assign.value(), scope);
            return StoreNode.of(assigned(assign.target(), scope), items);
        }
        ExpressionNode value = operator == null && assign.target() instanceof Expr.Name
                ? build(assign.value(), scope)
                : operand(assign.value(), scope);
        if (!(assign.target() instanceof Expr.Name name)) {
            BinaryNode operation =
                    operator == null ? null : BinaryNode.of(span, operator).assigning(() -> true);
            if (operation != null) {
                operation.endingWith(assign.value());
            }
            return new AssignNode(span, place(assign.target(), scope), operation, value);
        }
        TargetNode target = assigned(name, scope);
        if (operator != null) {
            value = BinaryNode.of(span, operator, build(name, scope), value)
                    .assigning(target::isWritable)
                    .endingWith(assign.value());
        }
        return StoreNode.of(target, value);
    }

    /** The target of an assignment to a name, or to a list of them. */
    private static TargetNode assigned(Expr written, Scope scope) {
        if (written instanceof Expr.ListLiteral list) {
            TargetNode[] targets = new TargetNode[list.items().size()];
            for (int i = 0; i < targets.length; i++) {
                targets[i] = assigned(list.items().get(i), scope);
            }
            return new TargetNode.Unpack(list.span(), targets);
        }
        Expr.Name name = (Expr.Name) written;
        CellAccess access = scope.resolve(name.name());
        if (access != null) {
            access.local().markAssigned();
        }
        return target(name, scope);
    }

    private static TargetNode target(Expr.Name name, Scope scope) {
        CellAccess access = scope.resolve(name.name());
        if (access == null) {
            return new TargetNode.ToGlobal(name.span(), scope.globals().global(name.name()), scope);
        }
        return access.local().isFixed()
                ? new TargetNode.ToFixed(name.span(), name.name())
                : new TargetNode.ToLocal(
                        name.span(), access, scope.holdingsOf(access.local()), TargetNode.ToLocal.Mode.ASSIGN);
    }

    private PlaceNode place(Expr expr, Scope scope) {
        return switch (expr) {
            case Expr.Index index ->
                new PlaceNode.Element(index.span(), place(index.target(), scope), buildAll(index.subscripts(), scope));
            case Expr.Member member ->
                new PlaceNode.Member(member.nameSpan(), place(member.target(), scope), member.name());
            case Expr.Name name -> new PlaceNode.Start(build(name, scope), target(name, scope));
            default -> new PlaceNode.Start(build(expr, scope), null);
        };
    }
}
