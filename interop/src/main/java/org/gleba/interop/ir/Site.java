package org.gleba.interop.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the host needs in order to explain a statement to the user. Generated code holds only the site's number. */
public sealed interface Site {
    /** Where in the script the statement came from. */
    @Nullable
    Object place();

    /** A bounds check on one axis of {@code array}. With {@code unsigned}, the recorded index is a {@code u64}. */
    record Bounds(@Nullable Object place, String array, int axis, int rank, boolean unsigned) implements Site {}

    /** A check whose failure is a {@code value} error; {@code problem} reads like "integer division by zero". */
    record Arithmetic(@Nullable Object place, String problem) implements Site {}

    /** The test of whether the driver ended the kernel's loops after that many rounds. */
    record LoopLimit(@Nullable Object place, int rounds) implements Site {}

    /** A barrier or shuffle, which the built-in {@code function} made. */
    record Meeting(@Nullable Object place, String function) implements Site {}

    record Print(@Nullable Object place, List<Piece> pieces) implements Site {}

    /** Literal text, then the next logged value if there is a {@code type}, with the script's format if any. */
    record Piece(
            String text, @Nullable Scalar type, @Nullable String format) {}
}
