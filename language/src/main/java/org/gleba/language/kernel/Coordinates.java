package org.gleba.language.kernel;

import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.build.Value;
import org.jspecify.annotations.Nullable;

/** {@code global_id} and its like. */
final class Coordinates {
    private Coordinates() {}

    static boolean has(String name) {
        return named(name) != null;
    }

    /** Null if there is no such axis. */
    static @Nullable Value axis(String name, String axis) {
        Coordinate coordinate = named(name);
        int number = axis.length() == 1 ? "xyz".indexOf(axis) : -1;
        return coordinate == null || number < 0 ? null : Value.of(Exprs.position(coordinate, number));
    }

    private static @Nullable Coordinate named(String name) {
        return switch (name) {
            case "global_id" -> Coordinate.GLOBAL_ID;
            case "local_id" -> Coordinate.LOCAL_ID;
            case "block_id" -> Coordinate.BLOCK_ID;
            case "block_size" -> Coordinate.BLOCK_SIZE;
            case "global_size" -> Coordinate.GLOBAL_SIZE;
            default -> null;
        };
    }
}
