package org.gleba.interop.ir.emit;

import java.util.List;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;

/**
 * What generated code expects of a launch. After the kernel's own parameters come an {@code i32} thread count for each
 * of the first {@link #axes()} axes, and then the dialect's origin if {@link #needsOrigin()}.
 */
public final class LaunchLayout {
    private int axes = 1;
    private boolean cooperative;
    private boolean faults;

    public LaunchLayout(Kernel kernel) {
        scan(kernel.body());
    }

    /** How many axes the code tells apart. */
    public int axes() {
        return axes;
    }

    public boolean needsOrigin() {
        return axes > 1 || faults;
    }

    /** On an axis that the code never looks at, blocks of one thread spare it a test for surplus threads. */
    public int block(Geometry geometry, int axis) {
        return cooperative || axis < axes ? geometry.block(axis) : 1;
    }

    public int grid(Geometry geometry, int axis) {
        int block = block(geometry, axis);
        return block == 1 ? geometry.threads(axis) : geometry.grid(axis);
    }

    public int threadsPerBlock(Geometry geometry) {
        return block(geometry, 0) * block(geometry, 1) * block(geometry, 2);
    }

    boolean cooperative() {
        return cooperative;
    }

    private void scan(List<Stmt> body) {
        for (Stmt statement : body) {
            cooperative |= statement instanceof Stmt.Meeting;
            faults |= statement instanceof Stmt.Fault;
            for (Expr input : Trees.inputs(statement)) {
                scan(input);
            }
            for (List<Stmt> inner : Trees.bodies(statement)) {
                scan(inner);
            }
        }
    }

    private void scan(Expr expression) {
        if (expression instanceof Expr.Position position) {
            axes = Math.max(axes, position.axis() + 1);
        }
        for (Expr operand : Trees.operands(expression)) {
            scan(operand);
        }
    }
}
