package org.gleba.interop.ir.pass;

import static org.gleba.interop.ir.pass.ExpressionRules.require;
import static org.gleba.interop.ir.pass.ExpressionRules.requireType;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.TextureType;
import org.gleba.interop.ir.Trees;

/** Checks the rules of the IR that hold whatever a kernel is launched with. A failure is a bug in what made it. */
public final class Verifier {

    private final Kernel kernel;
    private final Map<Integer, Scalar> variables = new HashMap<>();
    private final ExpressionRules expressions = new ExpressionRules(variables);
    private final Map<Integer, Memory> memories = new HashMap<>();
    /** The parameters, and what the loops around the current statement depend on. */
    private final Set<Integer> fixed = new HashSet<>();

    private final Set<Integer> labels = new HashSet<>();
    private final Set<Integer> openLabels = new HashSet<>();

    private Verifier(Kernel kernel) {
        this.kernel = kernel;
    }

    /** Throws an {@link IllegalStateException} that names the first broken rule. */
    public static void verify(Kernel kernel) {
        Verifier verifier = new Verifier(kernel);
        verifier.declarations();
        verifier.statements(kernel.body(), false);
    }

    private void declarations() {
        for (Parameter parameter : kernel.parameters()) {
            switch (parameter) {
                case Parameter.Pointer pointer -> declare(pointer.memory(), true);
                case Parameter.Word word -> {
                    Var variable = word.variable();
                    define(variable);
                    fixed.add(variable.id());
                    require(word instanceof Parameter.Value || variable.type().isInteger(), "not an integer", word);
                }
            }
        }
        for (Memory array : kernel.arrays()) {
            declare(array, false);
        }
        require(
                kernel.bytesIn(Memory.Space.SHARED) == 0 || kernel.cooperative(),
                "shared arrays in a kernel that is not cooperative",
                kernel.name());
    }

    private void declare(Memory memory, boolean global) {
        require(memories.put(memory.id(), memory) == null, "a memory's id is used twice", memory);
        require(global == (memory.space() == Memory.Space.GLOBAL), "memory in the wrong space", memory);
        require(global ? memory.count() == 0 : memory.count() > 0, "a wrong number of elements", memory);
    }

    private void statements(List<Stmt> body, boolean otherwise) {
        boolean mayFault = otherwise;
        for (Stmt statement : body) {
            require(mayFault || !(statement instanceof Stmt.Fault), "a fault that starts no otherwise", statement);
            mayFault = false;
            for (Expr input : Trees.inputs(statement)) {
                expressions.check(input);
            }
            for (Var output : Trees.outputs(statement)) {
                define(output);
            }
            statement(statement);
        }
    }

    private void statement(Stmt statement) {
        switch (statement) {
            case Stmt.Assign assign -> requireType(assign.target().type(), assign.value());
            case Stmt.Load load -> access(load.address(), load.targets());
            case Stmt.Store store -> access(store.address(), store.values());
            case Stmt.Atomic atomic -> atomic(atomic);
            case Stmt.Sample sample -> sample(sample);
            case Stmt.If branch -> {
                requireType(Scalar.BOOL, branch.condition());
                statements(branch.then(), false);
                statements(branch.otherwise(), true);
            }
            case Stmt.Block block -> {
                require(block.label() >= 0 && labels.add(block.label()), "a negative or reused label", block.label());
                openLabels.add(block.label());
                statements(block.body(), false);
                openLabels.remove(block.label());
            }
            case Stmt.Leave leave -> require(openLabels.contains(leave.label()), "not inside its block", leave);
            case Stmt.Loop loop -> statements(loop.body(), false);
            case Stmt.For loop -> count(loop);
            case Stmt.Shuffle shuffle -> {
                require(shuffle.target().type().size() >= Integer.BYTES, "too narrow to shuffle", shuffle);
                requireType(shuffle.target().type(), shuffle.value());
                requireType(Scalar.I32, shuffle.lane());
            }
            case Stmt.Ballot ballot -> {
                requireType(Scalar.U32, ballot.target());
                requireType(Scalar.BOOL, ballot.condition());
            }
            case Stmt.Fault fault -> {
                requireDeclared(fault.record());
                require(fault.record().space() == Memory.Space.GLOBAL, "a fault record that is not global", fault);
                require(fault.site() >= 0, "a negative site", fault);
                for (Expr input : Trees.inputs(fault)) {
                    requireType(Scalar.I64, input);
                }
            }
            case Stmt.Barrier _, Stmt.Fence _ -> {}
        }
    }

    private void count(Stmt.For loop) {
        Var counter = loop.counter();
        requireIndex(counter);
        require(!(loop.step() instanceof Expr.Const step) || step.bits() > 0, "a step that is not positive", counter);
        List<Integer> newlyFixed = new ArrayList<>();
        fix(counter, newlyFixed);
        for (Expr bound : Trees.inputs(loop)) {
            requireType(counter.type(), bound);
            fix(bound, newlyFixed);
        }
        statements(loop.body(), false);
        for (int id : newlyFixed) {
            fixed.remove(id);
        }
    }

    private void fix(Expr expression, List<Integer> newlyFixed) {
        if (expression instanceof Var variable && fixed.add(variable.id())) {
            newlyFixed.add(variable.id());
        }
        for (Expr operand : Trees.operands(expression)) {
            fix(operand, newlyFixed);
        }
    }

    private void atomic(Stmt.Atomic atomic) {
        Scalar type = atomic.old().type();
        access(atomic.address(), List.of(atomic.old()));
        require(atomic.address().memory().space() != Memory.Space.PRIVATE, "an atomic in private memory", atomic);
        require(atomic.op().accepts(type), "an atomic of the wrong type", atomic);
        require(atomic.operands().size() == atomic.op().arity(), "a wrong number of operands", atomic);
        for (Expr operand : atomic.operands()) {
            requireType(type, operand);
        }
    }

    private void sample(Stmt.Sample sample) {
        TextureType type = sample.image().type();
        require(kernel.parameters().contains(sample.image()), "an undeclared image", sample);
        require(sample.coordinates().size() == type.axes(), "a wrong number of coordinates", sample);
        require(sample.targets().size() == type.format().channels(), "a wrong number of channels", sample);
        for (Expr coordinate : sample.coordinates()) {
            requireType(Scalar.F32, coordinate);
        }
        for (Var target : sample.targets()) {
            requireType(type.format().register(), target);
        }
    }

    /** An access stays within one element, unless it takes several whole scalar ones. */
    private void access(Address address, List<? extends Expr> lanes) {
        requireDeclared(address.memory());
        requireIndex(address.index());
        require(Integer.bitCount(lanes.size()) == 1, "a number of lanes that is no power of two", address);
        Scalar type = lanes.getFirst().type();
        for (Expr lane : lanes) {
            requireType(type, lane);
        }
        int bytes = type.size() * lanes.size();
        int offset = address.offset();
        DType element = address.memory().element();
        require(bytes <= Stmt.Load.MAX_BYTES, "an access that is too wide", address);
        if (element != type || offset != 0) {
            require(offset >= 0 && offset <= element.size() - bytes, "an access outside its element", address);
            require(offset % bytes == 0 && element.size() % bytes == 0, "a misaligned access", address);
        }
    }

    private void define(Var variable) {
        Scalar earlier = variables.put(variable.id(), variable.type());
        require(variable.id() >= 0, "a negative id", variable);
        require(earlier == null || earlier == variable.type(), "a variable with two types", variable);
        require(!fixed.contains(variable.id()), "a parameter, or a loop's counter or bound, is assigned", variable);
    }

    private void requireDeclared(Memory memory) {
        Memory declared = memories.get(memory.id());
        require(memory == declared || memory.equals(declared), "undeclared memory", memory);
    }

    private static void requireIndex(Expr index) {
        require(index.type() == Scalar.I32 || index.type() == Scalar.I64, "neither i32 nor i64", index);
    }
}
