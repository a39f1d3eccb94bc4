package org.gleba.interop.ir.build;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Program;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Site;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Target;
import org.gleba.interop.ir.Trees;
import org.jspecify.annotations.Nullable;

/** Collects a kernel's statements, and numbers its variables, arrays, labels and sites. */
public final class Builder {
    static final int MAX_TREE = 64;

    private final String name;
    private final Target target;
    private final List<Parameter> parameters = new ArrayList<>();
    private final List<Memory> arrays = new ArrayList<>();
    private final List<Site> sites = new ArrayList<>();
    private final Map<Integer, Memory> pointers = new HashMap<>();
    private List<Stmt> current = new ArrayList<>();
    private @Nullable Var launchNumber;
    private int variables;
    private int labels;
    private int statements;

    public Builder(String name, Target target) {
        this.name = name;
        this.target = target;
    }

    public Target target() {
        return target;
    }

    /** How many statements have been added so far. */
    public int size() {
        return statements;
    }

    public void add(Stmt statement) {
        statements++;
        current.add(statement);
    }

    /** Gives the statements that {@code body} adds, instead of adding them here. */
    public List<Stmt> capture(Runnable body) {
        List<Stmt> outer = current;
        List<Stmt> inner = new ArrayList<>();
        current = inner;
        try {
            body.run();
        } finally {
            current = outer;
        }
        return inner;
    }

    /** Keeps this place for statements that only later code shows the need of. {@link Tidy} removes the traces. */
    public Hole hole() {
        Hole hole = new Hole();
        current.add(new Stmt.Block(label(), hole.statements));
        return hole;
    }

    /** A place among the statements so far. */
    public final class Hole {
        private final List<Stmt> statements = new ArrayList<>();

        private Hole() {}

        /** Puts here the statements that {@code body} adds. */
        public void fill(Runnable body) {
            statements.addAll(capture(body));
        }
    }

    /** Adds statements that were captured, and so have been counted. */
    public void addAll(List<Stmt> captured) {
        current.addAll(captured);
    }

    public Var variable(String hint, Scalar type) {
        return new Var(variables++, hint, type);
    }

    public void assign(Var variable, Expr value) {
        add(new Stmt.Assign(variable, value));
    }

    /** A new variable that starts as {@code value}. */
    public Var define(String hint, Expr value) {
        Var variable = variable(hint, value.type());
        assign(variable, value);
        return variable;
    }

    /** {@code value} in a form that is cheap to mention more than once. */
    public Expr share(Expr value) {
        boolean simple = value instanceof Expr.Const || value instanceof Var || value instanceof Expr.Position;
        return simple ? value : define("t", value);
    }

    /** {@code value} as it is now, whatever is assigned later. */
    public Expr freeze(String hint, Expr value) {
        return value instanceof Expr.Const ? value : define(hint, value);
    }

    /** {@code value}, in a variable if it is large. This keeps trees shallow. */
    public Expr compact(Expr value) {
        return nodes(value) > MAX_TREE ? share(value) : value;
    }

    private static int nodes(Expr expression) {
        int nodes = 1;
        for (Expr operand : Trees.operands(expression)) {
            nodes += nodes(operand);
        }
        return nodes;
    }

    public void barrier(int site) {
        add(new Stmt.Barrier(site));
    }

    public void when(Expr condition, Runnable then) {
        branch(condition, then, () -> {});
    }

    public void branch(Expr condition, Runnable then, Runnable otherwise) {
        if (condition instanceof Expr.Const known) {
            (known.bits() != 0 ? then : otherwise).run();
        } else {
            add(new Stmt.If(condition, capture(then), capture(otherwise)));
        }
    }

    public int label() {
        return labels++;
    }

    /** Adds a block; {@code body} is given the label that leaves it. */
    public void block(IntConsumer body) {
        int label = label();
        add(new Stmt.Block(label, capture(() -> body.accept(label))));
    }

    public void count(String hint, Expr from, Expr to, Expr step, Consumer<Var> body) {
        Var counter = variable(hint, from.type());
        add(new Stmt.For(counter, from, to, step, capture(() -> body.accept(counter))));
    }

    public int site(Site site) {
        sites.add(site);
        return sites.size() - 1;
    }

    public Site site(int number) {
        return sites.get(number);
    }

    /** Notes a failed check. See {@link Stmt.Fault} for where this may stand. */
    public void fault(Site site, Expr index, Expr length) {
        if (launchNumber == null) {
            launchNumber = variable("launch", Scalar.I64);
            parameters.add(new Parameter.LaunchNumber(launchNumber));
        }
        Memory record = pointer("fault", Scalar.U8, Parameter.Pointer.FAULT_RECORD);
        add(new Stmt.Fault(
                record, launchNumber, site(site), Exprs.cast(Scalar.I64, index), Exprs.cast(Scalar.I64, length)));
    }

    /** The launch's buffer of that number, which becomes a parameter when it is first asked for. */
    public Memory pointer(String hint, DType element, int buffer) {
        Memory memory = pointers.get(buffer);
        if (memory == null) {
            memory = new Memory(pointers.size() + arrays.size(), hint, Memory.Space.GLOBAL, element, 0);
            pointers.put(buffer, memory);
            parameters.add(new Parameter.Pointer(memory, buffer));
        }
        return memory;
    }

    public Var parameter(Parameter.Word parameter) {
        parameters.add(parameter);
        return parameter.variable();
    }

    /** The launch's scalar value of that number. */
    public Var value(String hint, Scalar type, int index) {
        return parameter(new Parameter.Value(variable(hint, type), index));
    }

    public Memory array(String hint, Memory.Space space, DType element, int count) {
        Memory memory = new Memory(pointers.size() + arrays.size(), hint, space, element, count);
        arrays.add(memory);
        return memory;
    }

    public Program finish(boolean wholeBlocks) {
        Kernel kernel = new Kernel(name, List.copyOf(parameters), List.copyOf(arrays), List.copyOf(current));
        return new Program(kernel, List.copyOf(sites), wholeBlocks);
    }
}
