package org.gleba.interop.gl.shader;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.BuildFailure;

/** The driver rejected a program. A failure to link counts as that of the stage which it names, or else the last. */
public final class ShaderFailure extends GlebaError {
    private final Stage stage;
    private final BuildFailure failure;

    ShaderFailure(Stage stage, BuildFailure failure) {
        super(ErrorKind.COMPILE, failure.getMessage());
        this.stage = stage;
        this.failure = failure;
    }

    public Stage stage() {
        return stage;
    }

    public BuildFailure failure() {
        return failure;
    }
}
