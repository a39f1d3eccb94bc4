package org.gleba.language.arrays;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Conversions;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.build.Value;
import org.gleba.interop.ir.template.ElementFunction;

/** A formula as the body of a kernel, with its result cast to the output's dtype. */
final class FusedFunction implements ElementFunction {
    private final Formula.Step formula;
    private final int[] sources;
    private final DType result;
    private final List<Scalar> valueTypes = new ArrayList<>();

    FusedFunction(Formula.Step formula, int[] sources, DType result) {
        this.formula = formula;
        this.sources = sources;
        this.result = result;
        formula.collectValueTypes(valueTypes);
    }

    boolean is(int[] otherSources, DType otherResult) {
        return result.equals(otherResult) && Arrays.equals(sources, otherSources);
    }

    @Override
    public String name() {
        return "elementwise";
    }

    @Override
    public List<Scalar> valueTypes() {
        return valueTypes;
    }

    @Override
    public List<Expr> apply(Builder builder, Inputs inputs) {
        List<Expr> computed =
                Conversions.settle(formula.emit(builder, new Cursor(inputs))).leaves();
        List<Expr> leaves = new ArrayList<>();
        for (DType.Leaf leaf : result.leaves()) {
            leaves.add(Exprs.cast(leaf.type(), computed.get(leaves.size())));
        }
        return leaves;
    }

    private final class Cursor implements Formula.Source {
        private final Inputs inputs;
        private int elements;
        private int values;

        Cursor(Inputs inputs) {
            this.inputs = inputs;
        }

        @Override
        public Value element(DType type) {
            return new Value.Typed(type, inputs.elements().get(sources[elements++]));
        }

        @Override
        public Value value(DType type) {
            int first = values;
            values += type.leaves().size();
            return new Value.Typed(type, inputs.values().subList(first, values));
        }
    }
}
