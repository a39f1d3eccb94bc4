package org.gleba.language.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.gleba.interop.ir.BufferType;
import org.gleba.interop.ir.DType;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Parameter;
import org.gleba.language.syntax.Stmt;
import org.gleba.language.syntax.TypeSyntax;
import org.jspecify.annotations.Nullable;

/** A kernel's name and parameters, with their declared types looked up. */
public record KernelSignature(String name, List<Slot> parameters) {
    /**
     * One parameter.
     *
     * @param dtype null if it has no declared type
     * @param rank a buffer's number of axes, 0 for a value, or {@link #UNTYPED}
     * @param texture whether it is declared as one; it then has no dtype, and a rank of 0 allows any
     */
    public record Slot(
            String name, boolean constant, @Nullable DType dtype, int rank, boolean texture) {
        public static final int UNTYPED = -1;
        static final String TEXTURE = "texture";

        /** The declared type as a script writes it, or "any". */
        public String typeName() {
            if (texture) {
                return rank == 0 ? TEXTURE : BufferType.describe(TEXTURE, rank);
            } else if (dtype == null) {
                return "any";
            }
            return rank == 0 ? dtype.toString() : BufferType.describe(dtype, rank);
        }

        @Override
        public String toString() {
            return (constant ? "const " : "") + name + (rank == UNTYPED ? "" : ": " + typeName());
        }
    }

    /**
     * Looks up a kernel's parameter types.
     *
     * @throws SourceError if one of them is not a type that a parameter can have
     */
    public static KernelSignature of(Stmt.Kernel kernel, Outer.Scope scope) {
        List<Slot> slots = new ArrayList<>();
        for (Parameter parameter : kernel.parameters()) {
            TypeSyntax type = parameter.type();
            if (type == null) {
                slots.add(new Slot(parameter.name(), parameter.constant(), null, Slot.UNTYPED, false));
                continue;
            } else if (Textures.isType(lookup(type.element(), scope))) {
                slots.add(Textures.slot(parameter, type));
                continue;
            } else if (!type.sizes().isEmpty()) {
                throw Errors.at(type.span(), "a buffer parameter has no fixed size", "write f32[] or f32[,]");
            } else if (parameter.constant() && type.rank() > 0) {
                throw Errors.at(parameter.span(), "a buffer cannot be const", "a const parameter is compiled in");
            }
            if (!(lookup(type.element(), scope) instanceof Outer.Type(DType dtype))) {
                throw Errors.notDType(type.element().span());
            }
            slots.add(new Slot(parameter.name(), parameter.constant(), dtype, type.rank(), false));
        }
        return new KernelSignature(kernel.name().name(), List.copyOf(slots));
    }

    private static @Nullable Outer lookup(Expr path, Outer.Scope scope) {
        if (path instanceof Expr.Member member && lookup(member.target(), scope) instanceof Outer.Namespace space) {
            return space.members().lookup(member.name());
        }
        return path instanceof Expr.Name name ? scope.lookup(name.name()) : null;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", name + "(", ")");
        for (Slot parameter : parameters) {
            text.add(parameter.toString());
        }
        return text.toString();
    }
}
