package org.gleba.language.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Site;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.VectorType;
import org.gleba.interop.ir.build.BlockFunctions;
import org.gleba.interop.ir.build.Conversions;
import org.gleba.interop.ir.build.DeviceArray;
import org.gleba.interop.ir.build.Element;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.build.MathCalls;
import org.gleba.interop.ir.build.PrintLine;
import org.gleba.interop.ir.build.Value;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Span;

/** Compiles calls of the built-in functions that a device has. */
final class Builtins {
    private static final Map<String, AtomicOp> ATOMICS = Map.of(
            "atomic_load", AtomicOp.LOAD,
            "atomic_add", AtomicOp.ADD,
            "atomic_min", AtomicOp.MIN,
            "atomic_max", AtomicOp.MAX,
            "atomic_and", AtomicOp.AND,
            "atomic_or", AtomicOp.OR,
            "atomic_xor", AtomicOp.XOR,
            "atomic_exchange", AtomicOp.EXCHANGE,
            "atomic_cas", AtomicOp.COMPARE_AND_SWAP);

    private static final Map<String, Op> BLOCK_FUNCTIONS =
            Map.of("block_sum", Op.ADD, "block_min", Op.MIN, "block_max", Op.MAX, "block_scan", Op.ADD);

    private static final Set<String> OTHERS =
            Set.of("barrier", "fence", "warp_shuffle", "warp_ballot", "print", "len", "range", "bitcast", "sample");

    private final Compilation unit;
    private final MathCalls math;
    private final BlockFunctions blocks;
    private boolean threadsMeet;

    Builtins(Compilation unit, MathCalls math, BlockFunctions blocks) {
        this.unit = unit;
        this.math = math;
        this.blocks = blocks;
    }

    static boolean has(String name) {
        return OTHERS.contains(name)
                || Coordinates.has(name)
                || ATOMICS.containsKey(name)
                || BLOCK_FUNCTIONS.containsKey(name)
                || MathCalls.has(name);
    }

    /** Whether the kernel has called for a barrier, a block function or a shuffle. */
    boolean threadsMeet() {
        return threadsMeet;
    }

    Term call(String name, Expr.Call call, Scope scope) {
        if (!has(name)) {
            throw Errors.at(call.callee().span(), "a kernel cannot call '" + name + "'", "it works only on the host");
        }
        Calls.requireUnnamed(name, call);
        AtomicOp atomic = ATOMICS.get(name);
        if (atomic != null) {
            return new Term.Data(atomic(name, atomic, call, scope));
        }
        List<Term> arguments = unit.calls.arguments(call, scope);
        Op combiner = BLOCK_FUNCTIONS.get(name);
        if (combiner != null) {
            requireCount(name, call, 1);
            Value value = unit.calls.values(arguments, call).getFirst();
            return new Term.Data(blocks.combine(combiner, name.equals("block_scan"), value, meeting(name, call)));
        }
        return switch (name) {
            case "barrier", "fence" -> {
                requireCount(name, call, 0);
                unit.builder.add(
                        name.equals("fence")
                                ? new Stmt.Fence()
                                : new Stmt.Barrier(unit.builder.site(meeting(name, call))));
                yield Term.Nothing.NIL;
            }
            case "warp_shuffle" -> new Term.Data(shuffle(name, call, arguments));
            case "warp_ballot" -> new Term.Data(ballot(name, call, arguments));
            case "print" -> print(call, arguments);
            case "len" -> new Term.Data(length(call, arguments));
            case "range" -> range(call, arguments);
            case "sample" -> new Term.Data(Textures.sample(unit, call, arguments));
            case "bitcast" -> new Term.Data(bitcast(call, arguments));
            default -> new Term.Data(math.call(name, unit.calls.values(arguments, call), call.span()));
        };
    }

    private static void requireCount(String name, Expr.Call call, int count) {
        int given = call.arguments().size();
        if (given != count) {
            throw Errors.at(
                    call.span(), name + " takes " + Errors.count(count, "argument", "arguments") + ", not " + given);
        }
    }

    private static Span argument(Expr.Call call, int position) {
        return call.arguments().get(position).span();
    }

    private Site.Meeting meeting(String name, Expr.Call call) {
        threadsMeet = true;
        return new Site.Meeting(call.span(), name);
    }

    private Value atomic(String name, AtomicOp op, Expr.Call call, Scope scope) {
        requireCount(name, call, 1 + op.arity());
        List<Term> arguments = unit.flow.inOrder(1 + op.arity(), i -> {
            Expr argument = call.arguments().get(i).value();
            return i == 0 ? unit.expressions.reference(argument, scope) : unit.expressions.term(argument, scope);
        });
        Element element;
        if (arguments.getFirst() instanceof Term.Reference(Element target)) {
            element = target;
        } else if (arguments.getFirst() instanceof Term.Array(DeviceArray array) && array.rank() == 0) {
            element = unit.accesses.onlyElement(array, argument(call, 0));
        } else {
            throw Errors.at(
                    argument(call, 0),
                    name + " works on an element of a buffer or shared array",
                    "write the element itself as its first argument, such as b[i]");
        }
        List<Value> operands = new ArrayList<>();
        for (int i = 1; i < arguments.size(); i++) {
            operands.add(unit.expressions.value(arguments.get(i), argument(call, i)));
        }
        return element.atomic(name, op, operands);
    }

    private void requireWarps(String name, Expr.Call call) {
        if (unit.builder.target().warpSize() == 0) {
            throw Errors.at(
                    call.span(),
                    "this device has no warps, which " + name + " needs",
                    "ask device().supports(\"warp\") first, or use a shared array");
        }
    }

    private Value ballot(String name, Expr.Call call, List<Term> arguments) {
        requireCount(name, call, 1);
        requireWarps(name, call);
        Value condition = unit.expressions.value(arguments.getFirst(), argument(call, 0));
        if (condition.type() != Scalar.BOOL) {
            throw Errors.at(
                    argument(call, 0),
                    name + " takes a bool, not " + arguments.getFirst().describe());
        }
        return blocks.ballot(Conversions.operand(Scalar.BOOL, condition), meeting(name, call));
    }

    private Value shuffle(String name, Expr.Call call, List<Term> arguments) {
        requireCount(name, call, 2);
        requireWarps(name, call);
        Value value = unit.expressions.value(arguments.getFirst(), argument(call, 0));
        Value lane = unit.expressions.integer(arguments.getLast(), argument(call, 1), "a lane");
        return blocks.shuffle(value, Conversions.cast(Scalar.I32, lane), meeting(name, call));
    }

    private Term print(Expr.Call call, List<Term> arguments) {
        PrintLine line = new PrintLine(unit.builder);
        for (int i = 0; i < arguments.size(); i++) {
            line.text(i == 0 ? "" : " ");
            for (Term.Piece piece : unit.expressions.pieces(arguments.get(i), null, argument(call, i))) {
                line.text(piece.text());
                Value value = piece.value();
                if (value != null) {
                    unit.limits.spend(call.span(), value.type().leaves().size());
                    line.value(value, piece.format());
                }
            }
        }
        line.write(call.span());
        return Term.Nothing.NIL;
    }

    private static Value length(Expr.Call call, List<Term> arguments) {
        requireCount("len", call, 1);
        Term subject = arguments.getFirst();
        if (subject instanceof Term.Array(DeviceArray array)) {
            if (array.rank() == 0) {
                throw Errors.at(call.span(), "'" + array.name() + "' has no axes, and so no length");
            }
            return Accesses.extent(array, 0, call.span());
        } else if (subject instanceof Term.Shape(DeviceArray array)) {
            return Value.of(Exprs.i32(array.rank()));
        } else if (subject instanceof Term.Data(Value value) && value.type() instanceof VectorType vector) {
            return Value.of(Exprs.i32(vector.lanes()));
        }
        throw Errors.at(argument(call, 0), "a kernel cannot take the len of " + subject.describe());
    }

    private Term range(Expr.Call call, List<Term> arguments) {
        if (arguments.isEmpty() || arguments.size() > 3) {
            throw Errors.at(call.span(), "range takes 1 to 3 arguments, not " + arguments.size());
        }
        List<Value> numbers = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            numbers.add(unit.expressions.integer(arguments.get(i), argument(call, i), "an argument of range"));
        }
        if (numbers.size() == 1) {
            numbers.addFirst(Value.of(0));
        }
        return new Term.Range(numbers.get(0), numbers.get(1), numbers.size() == 3 ? numbers.get(2) : Value.of(1));
    }

    private Value bitcast(Expr.Call call, List<Term> arguments) {
        requireCount("bitcast", call, 2);
        if (!(arguments.getFirst() instanceof Term.Type(DType type))) {
            throw Errors.notDType(argument(call, 0));
        }
        return unit.conversions.bitcast(type, unit.expressions.value(arguments.getLast(), argument(call, 1)));
    }
}
