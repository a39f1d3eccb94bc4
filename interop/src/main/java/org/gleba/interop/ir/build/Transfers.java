package org.gleba.interop.ir.build;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Const;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.VectorType;

/** Moves whole values to and from memory, unchecked, in the widest pieces that their layout allows. */
public final class Transfers {

    private Transfers() {}

    /** {@code count} neighbouring leaves, and {@code padding} unused lanes after them. */
    private record Piece(int firstLeaf, int count, int padding, int offset) {}

    /** Reads into one variable for each of the type's leaves. */
    public static void load(Builder builder, Address address, DType type, List<Var> targets) {
        List<Piece> pieces = pieces(type);
        Expr index = pieces.size() > 1 ? builder.share(address.index()) : address.index();
        for (Piece piece : pieces) {
            List<Var> lanes = new ArrayList<>(targets.subList(piece.firstLeaf(), piece.firstLeaf() + piece.count()));
            if (piece.padding() > 0) {
                lanes.add(builder.variable("padding", lanes.getFirst().type()));
            }
            builder.add(new Stmt.Load(lanes, new Address(address.memory(), index, address.offset() + piece.offset())));
        }
    }

    public static void store(Builder builder, Address address, Value.Typed value) {
        List<Piece> pieces = pieces(value.type());
        Expr index = pieces.size() > 1 ? builder.share(address.index()) : address.index();
        for (Piece piece : pieces) {
            List<Expr> lanes =
                    new ArrayList<>(value.leaves().subList(piece.firstLeaf(), piece.firstLeaf() + piece.count()));
            if (piece.padding() > 0) {
                lanes.add(new Const(lanes.getFirst().type(), 0));
            }
            builder.add(new Stmt.Store(new Address(address.memory(), index, address.offset() + piece.offset()), lanes));
        }
    }

    private static List<Piece> pieces(DType type) {
        List<Piece> pieces = new ArrayList<>();
        collect(type, 0, 0, pieces);
        return pieces;
    }

    private static void collect(DType type, int firstLeaf, int offset, List<Piece> pieces) {
        if (type instanceof StructType struct) {
            for (StructType.Field field : struct.fields()) {
                collect(field.type(), firstLeaf + field.firstLeaf(), offset + field.offset(), pieces);
            }
        } else if (type instanceof VectorType vector) {
            int size = vector.element().size();
            for (int lane = 0; lane < vector.lanes(); lane += Stmt.Load.MAX_BYTES / size) {
                int count = Math.min(Stmt.Load.MAX_BYTES / size, vector.lanes() - lane);
                pieces.add(new Piece(firstLeaf + lane, count, count == 3 ? 1 : 0, offset + lane * size));
            }
        } else {
            pieces.add(new Piece(firstLeaf, 1, 0, offset));
        }
    }
}
