package org.gleba.language.kernel;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A scope that notes what the compiler reads from it. Code that was compiled against it serves for any scope that gives
 * the same answers, such as that of the next closure of the same function.
 */
public final class OuterReads implements Outer.Scope {
    private final Map<String, @Nullable Outer> answers = new HashMap<>();
    private Outer.@Nullable Scope source;

    public OuterReads(Outer.Scope source) {
        this.source = source;
    }

    @Override
    public @Nullable Outer lookup(String name) {
        if (source != null && !answers.containsKey(name)) {
            answers.put(name, noting(source.lookup(name)));
        }
        return answers.get(name);
    }

    /** The same value, whose own scope notes its reads too. */
    public static @Nullable Outer noting(@Nullable Outer value) {
        if (value instanceof Outer.Function function) {
            return new Outer.Function(function.syntax(), new OuterReads(function.scope()));
        }
        return value instanceof Outer.Namespace space ? new Outer.Namespace(new OuterReads(space.members())) : value;
    }

    /** Lets go of the scopes behind a value that {@link #noting} gave. From now on it knows only what was read. */
    public static void seal(@Nullable Outer noted) {
        if (scopeOf(noted) instanceof OuterReads reads && reads.source != null) {
            reads.source = null;
            reads.answers.values().forEach(OuterReads::seal);
        }
    }

    /** Whether code that was compiled for a value that {@link #noting} gave serves for {@code other}. */
    public static boolean covers(@Nullable Outer noted, @Nullable Outer other) {
        if (!(scopeOf(noted) instanceof OuterReads reads)) {
            return Objects.equals(noted, other);
        }
        Outer.Scope scope = scopeOf(other);
        if (scope == null || syntaxOf(noted) != syntaxOf(other)) {
            return false;
        }
        for (Map.Entry<String, @Nullable Outer> read : reads.answers.entrySet()) {
            if (!covers(read.getValue(), scope.lookup(read.getKey()))) {
                return false;
            }
        }
        return true;
    }

    private static Outer.@Nullable Scope scopeOf(@Nullable Outer value) {
        if (value instanceof Outer.Function function) {
            return function.scope();
        }
        return value instanceof Outer.Namespace space ? space.members() : null;
    }

    private static @Nullable Object syntaxOf(@Nullable Outer value) {
        return value instanceof Outer.Function function ? function.syntax() : null;
    }
}
