package org.gleba.interop.gpu;

import org.gleba.interop.ir.template.ElementFunction;

/** Runs an element function over whole buffers, with broadcasting. */
public final class Elementwise {
    /** Cutting a long axis at a multiple of this keeps both parts aligned for wide accesses. */
    private static final long CUT_MULTIPLE = 64;

    private Elementwise() {}

    /** Acts as if all inputs were read before anything is written, even where they overlap the output. */
    public static void run(ElementFunction function, Buffer output, Buffer[] inputs, long[] values, Stream stream) {
        DeviceContext context = output.context();
        output.requireOpen();
        Buffer[] operands = new Buffer[inputs.length + 1];
        operands[0] = output;
        boolean hazard = false;
        for (int i = 0; i < inputs.length; i++) {
            inputs[i].requireUsableIn(context);
            Buffer input = Views.broadcast(inputs[i], output.shape);
            hazard |= input.overlaps(output) && !input.coincides(output);
            operands[i + 1] = input;
        }
        if (hazard) {
            boolean padded = !output.isContiguous() && WarpRows.suit(output);
            try (Buffer result = padded
                    ? Buffer.allocateResult(inputs, context, WarpRows.padded(output))
                    : Buffer.allocateResult(inputs, context, output.dtype(), output.shape)) {
                operands[0] = result;
                launch(function, operands, values, 0, stream);
                if (padded) {
                    Copies.copyByKernel(output, result, stream);
                } else {
                    Copies.copy(output, result, stream);
                }
            }
        } else if (output.size() > 0) {
            launch(function, operands, values, 0, stream);
        }
    }

    private static void launch(
            ElementFunction function, Buffer[] operands, long[] values, long firstIndex, Stream stream) {
        if (operands[0].size() > Traversal.MOST_ELEMENTS) {
            launchInHalves(function, operands, values, firstIndex, stream);
        } else {
            MapPlan.of(function, operands).launch(operands, values, firstIndex, stream);
        }
    }

    private static void launchInHalves(
            ElementFunction function, Buffer[] operands, long[] values, long firstIndex, Stream stream) {
        int axis = 0;
        while (operands[0].extent(axis) == 1) {
            axis++;
        }
        long extent = operands[0].extent(axis);
        long cut = extent / 2 >= CUT_MULTIPLE ? extent / 2 / CUT_MULTIPLE * CUT_MULTIPLE : extent / 2;
        Buffer[] front = new Buffer[operands.length];
        Buffer[] back = new Buffer[operands.length];
        for (int i = 0; i < operands.length; i++) {
            front[i] = Views.range(operands[i], axis, 0, cut);
            back[i] = Views.range(operands[i], axis, cut, extent - cut);
        }
        launch(function, front, values, firstIndex, stream);
        launch(function, back, values, firstIndex + front[0].size(), stream);
    }
}
