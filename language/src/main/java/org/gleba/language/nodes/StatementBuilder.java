package org.gleba.language.nodes;

import java.util.ArrayList;
import java.util.List;
import org.gleba.language.runtime.Closure;
import org.gleba.language.runtime.Globals;
import org.gleba.language.runtime.Local;
import org.gleba.language.syntax.Block;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Parameter;
import org.gleba.language.syntax.SourceText;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.Stmt;
import org.gleba.language.syntax.TypeSyntax;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Signature;
import org.gleba.language.values.Strings;
import org.jspecify.annotations.Nullable;

/** Builds the nodes of one file's statements, blocks and functions. */
final class StatementBuilder {
    private static final int[] NO_CELLS = {};
    private static final int NO_SLOT = -1;

    private final Scripts scripts;
    private final Globals globals;
    private final @Nullable ListValue tests;
    private final ExpressionBuilder expressions = new ExpressionBuilder(this);
    private boolean inKernel;
    private int jumps;
    private boolean jumpsInExpression;

    /** The slot of what the current block is to close. */
    private int resources = NO_SLOT;

    /** Test blocks add themselves to {@code tests}; without it they are left out. */
    StatementBuilder(Scripts scripts, Globals globals, @Nullable ListValue tests) {
        this.scripts = scripts;
        this.globals = globals;
        this.tests = tests;
    }

    BodyRoot script(Block script) {
        Scope scope = new Scope(globals);
        CellAccess result = temporary(scope);
        StatementNode body = statements(script, scope, result);
        return rootOf(script, body, result, scope);
    }

    /** A function that gives the value of the code's last statement. */
    Closure.Code inline(Block code, Scope scope) {
        CellAccess result = temporary(scope);
        BodyRoot root = rootOf(code, block(code, scope, result), result, scope);
        Expr.Function syntax = new Expr.Function(code.span(), null, List.of(), code);
        return new Closure.Code(syntax, Signature.of(syntax), root);
    }

    private BodyRoot rootOf(Block script, StatementNode body, CellAccess result, Scope scope) {
        JumpNode value = new JumpNode(new ResultNode(body, ReadLocalNode.taking(script.span(), result), null));
        SourceText text = script.span().source();
        value.tag(
                Site.ROOT | Site.ROOT_BODY,
                new Site(new Span(text, 0, text.text().length()), scope, 0));
        return new BodyRoot(scripts.language(), scope.layout().descriptor(), "", value);
    }

    private static CellAccess temporary(Scope scope) {
        return new CellAccess(new Local("", scope.layout().newSlot(), Local.Kind.VARIABLE), CellAccess.OWN);
    }

    private StatementNode block(Block block, Scope outer, @Nullable CellAccess result) {
        Scope scope = outer.innerBlock();
        for (Stmt statement : block.statements()) {
            Declarations.announce(statement, scope);
        }
        return statements(block, scope, result);
    }

    /** With {@code result}, the value of the last statement is stored there. */
    private StatementNode statements(Block block, Scope scope, @Nullable CellAccess result) {
        int outerResources = resources;
        resources = NO_SLOT;
        List<StatementNode> nodes = new ArrayList<>();
        boolean stored = false;
        for (Stmt statement : block.statements()) {
            int namesBefore = scope.declaredCount();
            boolean outerJumps = jumpsInExpression;
            jumpsInExpression = false;
            stored = result != null && statement == block.statements().getLast() && statement instanceof Stmt.Evaluate;
            StatementNode node =
                    stored ? evaluate(((Stmt.Evaluate) statement).value(), scope, result) : statement(statement, scope);
            nodes.add(jumpsInExpression ? new ResultNode.Landing(node) : node);
            if (isStep(statement)) {
                nodes.getLast()
                        .tag(Site.STATEMENT, new Site(statement.span(), scope, namesBefore))
                        .addVariables(Site.WRITE, Declarations.written(statement));
            }
            jumpsInExpression = outerJumps;
        }
        if (result != null && !stored) {
            nodes.add(store(result, new ConstantNode(block.span(), Nil.VALUE)));
        }
        int[] cells = scope.capturedSlots();
        Holdings holdings = scope.finishHoldings();
        StatementNode body = nodes.size() == 1 && cells.length == 0 && holdings.isEmpty()
                ? nodes.getFirst()
                : new SequenceNode(block.span(), cells, holdings, nodes.toArray(new StatementNode[0]));
        if (resources != NO_SLOT) {
            body = Resources.guard(body, resources, scope.layout().fusion());
        }
        resources = outerResources;
        return body;
    }

    /** Whether tools stop before a statement. For a {@code while} they stop before each test of its condition. */
    private boolean isStep(Stmt statement) {
        return !(statement instanceof Stmt.While || (statement instanceof Stmt.Test && tests == null));
    }

    private static StatementNode store(CellAccess result, ExpressionNode value) {
        return StoreNode.of(new TargetNode.ToLocal(value.span, result, null, TargetNode.ToLocal.Mode.DECLARE), value);
    }

    private StatementNode statement(Stmt statement, Scope scope) {
        Span span = statement.span();
        return switch (statement) {
            case Stmt.Evaluate evaluate -> evaluate(evaluate.value(), scope, null);
            case Stmt.Declare declare -> declaration(declare, scope);
            case Stmt.Assign assign -> expressions.assignment(assign, scope);
            case Stmt.While loop -> whileLoop(loop, scope);
            case Stmt.For loop -> forLoop(loop, scope);
            case Stmt.Break _ -> jump(new ConstantNode(span, StatementNode.BREAK));
            case Stmt.Continue _ -> jump(new ConstantNode(span, StatementNode.CONTINUE));
            case Stmt.Return exit -> jump(expressions.orNil(exit.value(), span, scope));
            case Stmt.Throw error -> new ThrowNode(span, expressions.build(error.value(), scope));
            case Stmt.Try attempt -> attempt(attempt, scope);
            case Stmt.With with -> with(with, scope);
            case Stmt.Import file -> fix(file.name(), new ImportNode(span, scripts, file.path()), scope);
            case Stmt.Function function -> fix(function.name(), expressions.build(function.function(), scope), scope);
            case Stmt.Kernel kernel -> fix(kernel.name(), kernel(kernel, scope), scope);
            case Stmt.Struct struct -> fix(struct.name(), struct(struct, scope), scope);
            case Stmt.Test test -> test(test, scope);
        };
    }

    private StatementNode jump(ExpressionNode value) {
        jumps++;
        return new JumpNode(value);
    }

    private StatementNode evaluate(Expr expr, Scope scope, @Nullable CellAccess result) {
        if (!(expr instanceof Expr.If choice)) {
            ExpressionNode value = expressions.build(expr, scope);
            return result == null ? value : store(result, value);
        }
        ExpressionNode condition = expressions.build(choice.condition(), scope);
        StatementNode then = block(choice.then(), scope, result);
        Block otherwise =
                choice.otherwise() == null && result != null ? new Block(choice.span(), List.of()) : choice.otherwise();
        return new IfNode(choice.span(), condition, then, otherwise == null ? null : block(otherwise, scope, result));
    }

    ExpressionNode valueOf(Expr.If choice, Scope scope) {
        int jumpsBefore = jumps;
        CellAccess result = temporary(scope);
        StatementNode body = evaluate(choice, scope, result);
        jumpsInExpression |= jumps != jumpsBefore;
        Fusion interrupted = isPlain(choice.then()) && isPlain(choice.otherwise())
                ? null
                : scope.layout().fusion();
        return new ResultNode(body, ReadLocalNode.taking(choice.span(), result), interrupted);
    }

    /** Whether a branch is only expressions, in which nothing but a call can change a buffer. */
    private static boolean isPlain(@Nullable Block branch) {
        if (branch == null) {
            return true;
        }
        for (Stmt statement : branch.statements()) {
            if (!(statement instanceof Stmt.Evaluate evaluate)
                    || (evaluate.value() instanceof Expr.If inner
                            && !(isPlain(inner.then()) && isPlain(inner.otherwise())))) {
                return false;
            }
        }
        return true;
    }

    private StatementNode fix(Stmt.Single name, ExpressionNode value, Scope scope) {
        return StoreNode.of(Declarations.target(name, Local.Kind.FIXED, scope, !inKernel), value);
    }

    private TargetNode bind(Stmt.Pattern pattern, Scope scope) {
        return Declarations.target(pattern, Local.Kind.PARAMETER, scope, !inKernel);
    }

    private StatementNode declaration(Stmt.Declare declare, Scope scope) {
        ExpressionNode given = declare.value() == null ? null : expressions.build(declare.value(), scope);
        ExpressionNode value = expressions.typed(declare.type(), given, scope);
        if (declare.binding() == Stmt.Binding.SHARED) {
            value = new RefusalNode(declare.span(), "only a kernel can have a shared array");
        }
        // Tests run after their file's top level, and need its values open.
        if (declare.binding() == Stmt.Binding.USE && !(tests != null && scope.isTopLevel())) {
            if (resources == NO_SLOT) {
                resources = scope.layout().newSlot();
            }
            value = new Resources.Acquire(value, resources, true);
        }
        return StoreNode.of(
                Declarations.target(declare.target(), Declarations.kind(declare.binding()), scope, !inKernel), value);
    }

    private StatementNode whileLoop(Stmt.While loop, Scope scope) {
        ExpressionNode condition = expressions.build(loop.condition(), scope);
        condition.toolSite().add(Site.STATEMENT);
        return new RepeatNode(loop.span(), new RepeatNode.While(condition, block(loop.body(), scope, null)));
    }

    private StatementNode forLoop(Stmt.For loop, Scope outer) {
        ExpressionNode items = expressions.build(loop.items(), outer);
        Scope scope = outer.innerBlock();
        TargetNode target = bind(loop.target(), scope);
        StatementNode body = block(loop.body(), scope, null);
        if (loop.body().statements().isEmpty()) {
            // A limit on statements must end this loop too.
            body.tag(Site.STATEMENT, new Site(loop.body().span(), scope));
        }
        return new ForNode(
                target, items, body, scope.layout().newSlot(), scope.layout().newSlot());
    }

    private StatementNode attempt(Stmt.Try attempt, Scope outer) {
        StatementNode body = block(attempt.body(), outer, null);
        Stmt.Catch handler = attempt.handler();
        if (handler != null) {
            body.tag(Site.TRY_BLOCK, new Site(attempt.body().span(), outer));
            Scope scope = outer.innerBlock();
            TargetNode name = handler.name() == null ? null : bind(handler.name(), scope);
            body = new CatchNode(
                    attempt.span(), outer.layout().fusion(), body, name, block(handler.body(), scope, null));
        }
        return attempt.cleanup() == null
                ? body
                : new FinallyNode(attempt.span(), outer.layout().fusion(), body, block(attempt.cleanup(), outer, null));
    }

    private StatementNode with(Stmt.With with, Scope scope) {
        int slot = scope.layout().newSlot();
        StatementNode enter = new Resources.Acquire(expressions.build(with.value(), scope), slot, false);
        return Resources.guard(
                new SequenceNode(with.span(), NO_CELLS, enter, block(with.body(), scope, null)),
                slot,
                scope.layout().fusion());
    }

    private ExpressionNode struct(Stmt.Struct struct, Scope scope) {
        ExpressionNode[] types = new ExpressionNode[struct.fields().size()];
        for (int i = 0; i < types.length; i++) {
            TypeSyntax type = struct.fields().get(i).type();
            types[i] = type.rank() == 0
                    ? new TypeNode(expressions.build(type.element(), scope))
                    : new RefusalNode(type.span(), "a struct's field cannot be an array");
        }
        return new StructNode(struct, types);
    }

    private StatementNode test(Stmt.Test test, Scope scope) {
        if (tests == null) {
            return new ConstantNode(test.span(), Nil.VALUE);
        }
        Expr.Function body = new Expr.Function(test.span(), null, List.of(), test.body());
        return new TestNode(test, function(body, "test " + Strings.quote(test.name()), scope), tests);
    }

    /** The body is built as a function's would be, only to find what it captures. */
    private ExpressionNode kernel(Stmt.Kernel kernel, Scope outer) {
        boolean wasInKernel = inKernel;
        inKernel = true;
        Scope scope = outer.innerFunction();
        body(kernel.parameters(), kernel.body(), scope);
        inKernel = wasInKernel;
        return new KernelNode(kernel, scope.layout().capture(kernel.span(), globals));
    }

    ExpressionNode function(Expr.Function function, String label, Scope outer) {
        Scope scope = outer.innerFunction();
        StatementNode body = body(function.parameters(), function.body(), scope);
        body.tag(Site.ROOT, new Site(function.span(), scope));
        BodyRoot root = new BodyRoot(scripts.language(), scope.layout().descriptor(), label, body);
        ExpressionNode closure = new ClosureNode(
                new Closure.Code(function, Signature.of(function), root),
                scope.layout().capture(function.span(), globals));
        closure.tag(Site.EXPRESSION, new Site(function.span(), outer));
        return closure;
    }

    private StatementNode body(List<Parameter> parameters, Block block, Scope scope) {
        int outerJumps = jumps;
        StatementNode[] nodes = new StatementNode[parameters.size() + 1];
        for (int i = 0; i < parameters.size(); i++) {
            Parameter parameter = parameters.get(i);
            ExpressionNode otherwise =
                    parameter.defaultValue() == null ? null : expressions.build(parameter.defaultValue(), scope);
            ExpressionNode value =
                    expressions.typed(parameter.type(), new ArgumentNode(parameter.span(), i, otherwise), scope);
            nodes[i] = StoreNode.of(bind(new Stmt.Single(parameter.span(), parameter.name()), scope), value);
        }
        nodes[parameters.size()] = block(block, scope, null);
        nodes[parameters.size()].tag(Site.ROOT_BODY, new Site(block.span(), scope));
        jumps = outerJumps;
        return new SequenceNode(block.span(), NO_CELLS, scope.finishHoldings(), nodes);
    }
}
