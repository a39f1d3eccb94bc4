package org.gleba.language.values;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An error that a script has caught. */
public final class ErrorValue extends GlebaValue {
    private final GlebaException exception;

    public ErrorValue(GlebaException exception) {
        this.exception = exception;
    }

    public GlebaException exception() {
        return exception;
    }

    @Override
    public String typeName() {
        return "error";
    }

    @Override
    public String repr() {
        return "<" + exception.kind() + " error: " + exception.message() + ">";
    }

    @Override
    public String str() {
        return exception.message();
    }

    @Override
    public @Nullable Object member(String name) {
        return switch (name) {
            case "kind" -> exception.kind();
            case "message" -> exception.message();
            default -> null;
        };
    }

    @Override
    public List<String> memberNames() {
        return List.of("kind", "message");
    }
}
