package org.gleba.language.arrays;

import java.util.Objects;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.ir.Target;
import org.gleba.interop.ir.build.Operator;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Nil;
import org.jspecify.annotations.Nullable;

/** A place where an element-wise operation is done. It checks the operands, and remembers the formulas that it made. */
public final class FusionSite {
    private static final int MOST_FORMULAS = 64;

    /** Past this, compilers take long, and passes over the formula much stack. */
    private static final int MOST_STEPS = 256;

    /** Every OpenCL device takes 1024 bytes of arguments, of which the output and the shape need some. */
    private static final int ARGUMENT_BYTES = 768;

    /** The output, a reduction's scratch, the record of faults and the log of prints. */
    private static final int OTHER_BUFFERS = 4;

    private static final long[] NO_AXES = {};

    private final @Nullable Span place;
    private final boolean literalLast;
    private final Recent<Formula.Step> formulas = new Recent<>(MOST_FORMULAS);

    /** With {@code literalLast}, the last operand is a number that is written in the script. */
    public FusionSite(@Nullable Span place, boolean literalLast) {
        this.place = place;
        this.literalLast = literalLast;
    }

    /** At least one operand is an {@link Operand}, and the others are what {@link HostOperands} accepts. */
    Deferred apply(Operation operation, Object... operands) {
        Formula[] forms = new Formula[operands.length];
        Object[] parts = new Object[operands.length];
        ArrayValue anchor = null;
        long[] shape = NO_AXES;
        for (int i = 0; i < operands.length; i++) {
            if (operands[i] instanceof Operand array) {
                if (anchor == null) {
                    anchor = array.anchor();
                    shape = array.shape();
                } else {
                    array.anchor().buffer().requireUsableIn(anchor.buffer().context());
                    shape = Shapes.broadcast(shape, array.shape());
                }
                parts[i] = array;
                forms[i] = formOf(array);
            } else if (i == 1 && isCompiledIn(operation, operands)) {
                forms[i] = new Formula.Literal(((Number) operands[i]).longValue());
                parts[i] = Nil.VALUE;
            } else {
                HostOperands.Encoded encoded = HostOperands.encode(operation, operands, i);
                forms[i] = new Formula.Passed(encoded.type());
                parts[i] = encoded;
            }
        }
        Target target = Objects.requireNonNull(anchor).buffer().context().target();
        split(forms, parts, shape.length, target);
        return new Deferred(formula(operation, forms, target), parts, shape);
    }

    private static Formula formOf(Operand array) {
        return array instanceof Deferred deferred && deferred.isWaiting()
                ? deferred.formula
                : new Formula.Input(array.dtype());
    }

    /** Only where the code gains by it: otherwise one kernel serves for every number. */
    private boolean isCompiledIn(Operation operation, Object[] operands) {
        if (!(operation instanceof Operation.Binary binary && operands[0] instanceof Operand left)) {
            return false;
        }
        boolean floats = HostOperands.element(left.dtype()).isFloat();
        boolean divides = binary.operator() == Operator.FLOOR_DIVIDE || binary.operator() == Operator.MODULO;
        if (binary.operator() != Operator.POWER) {
            return literalLast && divides && !floats && operands[1] instanceof Long;
        } else if (operands[1] instanceof Long exponent) {
            return literalLast || exponent == 2;
        }
        return floats && operands[1] instanceof Double exponent && exponent == 2;
    }

    /** Computes the largest operands on their own until the rest fits one kernel. */
    private static void split(Formula[] forms, Object[] parts, int rank, Target target) {
        while (!fits(forms, parts, rank, target)) {
            int largest = 0;
            for (int i = 1; i < forms.length; i++) {
                largest = forms[i].steps > forms[largest].steps ? i : largest;
            }
            if (!(parts[largest] instanceof Deferred deferred && deferred.isWaiting())) {
                return;
            }
            forms[largest] = new Formula.Input(deferred.computed().dtype());
        }
    }

    private static boolean fits(Formula[] forms, Object[] parts, int rank, Target target) {
        int inputs = 0;
        int values = 0;
        int steps = 0;
        for (Formula form : forms) {
            inputs += form.inputs;
            values += form.values;
            steps += form.steps;
        }
        // An input is a pointer, an offset and its strides.
        int room = (ARGUMENT_BYTES - values * Integer.BYTES) / (2 * Long.BYTES + rank * Integer.BYTES);
        room = Math.min(room, target.maxBuffers() - OTHER_BUFFERS);
        return steps < MOST_STEPS && (inputs <= room || new Gathering(parts, inputs, values).inputs().length <= room);
    }

    private Formula.Step formula(Operation operation, Formula[] forms, Target target) {
        for (Formula.Step known : formulas.items()) {
            if (known.is(operation, forms)) {
                return known;
            }
        }
        return formulas.add(Formula.Step.of(operation, forms, place, target));
    }
}
