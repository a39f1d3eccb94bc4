package org.gleba.interop.ir.template;

import static org.gleba.interop.ir.build.Exprs.add;
import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.cast;
import static org.gleba.interop.ir.build.Exprs.constant;
import static org.gleba.interop.ir.build.Exprs.multiply;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.build.Builder;

/** Addresses a {@link Layout}'s operands inside a template, and applies the element function to them. */
final class Operands {
    private final Builder builder;
    private final Layout layout;
    private final ElementFunction function;
    private final int firstInput;
    private final Scalar indexType;
    private final Map<Integer, Expr> values = new HashMap<>();

    /** The operands before {@code firstInput} are outputs. */
    Operands(Builder builder, Layout layout, ElementFunction function, int firstInput) {
        this.builder = builder;
        this.layout = layout;
        this.function = function;
        this.firstInput = firstInput;
        indexType = layout.wide() ? Scalar.I64 : Scalar.I32;
    }

    Expr columns() {
        return extent(layout.rank() - 1);
    }

    Expr lead() {
        return value("lead", indexType, Layout.LEAD);
    }

    private Expr extent(int axis) {
        return value("extent", indexType, layout.extentValue(axis));
    }

    private Expr stride(int operand, int axis) {
        return value("stride", indexType, layout.strideValue(operand, axis));
    }

    private Expr value(String hint, Scalar type, int number) {
        return values.computeIfAbsent(number, _ -> builder.value(hint, type, number));
    }

    /** The type of every extent, position and offset. */
    Scalar indexType() {
        return indexType;
    }

    /** A quotient or remainder of two positions, by unsigned division, which is the cheaper one on a GPU. */
    Expr divide(Op op, Expr left, Expr right) {
        Scalar unsigned = indexType.unsigned();
        return builder.define("place", cast(indexType, apply(op, cast(unsigned, left), cast(unsigned, right))));
    }

    /** The first row. */
    Row origin() {
        Expr zero = constant(indexType, 0);
        return new Row(zero, Collections.nCopies(layout.operands().size(), zero));
    }

    final class Row {
        private final Expr number;
        private final List<Expr> starts;

        private Row(Expr number, List<Expr> starts) {
            this.number = number;
            this.starts = starts;
        }

        /** The row that is {@code rows} further on in the C order of the axes from {@code from} up to {@code to}. */
        Row advance(int from, int to, Expr rows) {
            List<Expr> moved = new ArrayList<>(starts);
            Expr rest = rows;
            for (int axis = to - 1; axis >= from; axis--) {
                Expr place = rest;
                if (axis > from) {
                    place = divide(Op.REM, rest, extent(axis));
                    rest = divide(Op.DIV, rest, extent(axis));
                }
                for (int operand = 0; operand < moved.size(); operand++) {
                    Expr travel = multiply(place, stride(operand, axis));
                    moved.set(operand, builder.define("start", add(moved.get(operand), travel)));
                }
            }
            return from == to ? this : new Row(rows, moved);
        }

        /** The function's result for each of {@code lanes} columns. All loads come first, so that they overlap. */
        List<List<Expr>> evaluate(Expr column, int lanes) {
            return compute(load(column, lanes), column, lanes);
        }

        /** Each input's leaves. */
        List<List<Expr>> load(Expr column, int lanes) {
            List<List<Expr>> loaded = new ArrayList<>();
            for (int operand = firstInput; operand < starts.size(); operand++) {
                int count = layout.operands().get(operand).step() == Layout.Step.ZERO ? 1 : lanes;
                loaded.add(Elements.load(builder, memory(operand), offset(operand, column), count));
            }
            return loaded;
        }

        List<List<Expr>> compute(List<List<Expr>> loaded, Expr column, int lanes) {
            List<Expr> own = new ArrayList<>();
            for (Scalar type : function.valueTypes()) {
                own.add(value("value", type, layout.valueCount() + own.size()));
            }
            List<List<Expr>> results = new ArrayList<>();
            for (int lane = 0; lane < lanes; lane++) {
                List<List<Expr>> elements = new ArrayList<>();
                for (List<Expr> leaves : loaded) {
                    elements.add(lanes == 1 || leaves.size() == 1 ? leaves : List.of(leaves.get(lane)));
                }
                Expr index = index(add(column, constant(indexType, lane)));
                List<Expr> result = function.apply(builder, new ElementFunction.Inputs(elements, own, index));
                results.add(result.stream().map(builder::share).toList());
            }
            return results;
        }

        void store(int operand, Expr column, List<Expr> leaves) {
            Elements.store(builder, memory(operand), builder.share(offset(operand, column)), leaves);
        }

        private Expr index(Expr column) {
            Expr within = layout.rank() == 1 ? column : add(multiply(number, columns()), column);
            return add(value("first", Scalar.I64, Layout.FIRST_INDEX), cast(Scalar.I64, within));
        }

        private Memory memory(int operand) {
            String hint = operand < firstInput ? "out" : "in";
            return builder.pointer(hint, layout.operands().get(operand).element(), operand);
        }

        private Expr offset(int operand, Expr column) {
            Expr start = starts.get(operand);
            return switch (layout.operands().get(operand).step()) {
                case ZERO -> start;
                case ONE -> add(start, column);
                case ANY -> add(start, multiply(column, stride(operand, layout.rank() - 1)));
            };
        }
    }
}
