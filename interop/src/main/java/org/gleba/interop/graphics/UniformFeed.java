package org.gleba.interop.graphics;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ShaderParameter;
import org.gleba.interop.gl.shader.ShaderProgram;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Loan;
import org.gleba.interop.gpu.Texture;

/** A draw's uniforms, with the loans of those that are buffers and textures. */
final class UniformFeed {
    /** No driver asks more of a storage buffer's offset. */
    static final int STORAGE_ALIGNMENT = 256;

    private final Draw draw;
    private final Map<ShaderParameter, Loan> lent = new HashMap<>();
    private boolean stores;

    /** Adds what it must borrow to {@code loans}. {@code targets} are the textures that the canvas draws into. */
    UniformFeed(Draw draw, List<Texture> targets, List<Loan> loans) {
        this.draw = draw;
        for (Map.Entry<ShaderParameter, Object> uniform : draw.uniforms().entrySet()) {
            ShaderParameter parameter = uniform.getKey();
            Loan loan = null;
            if (uniform.getValue() instanceof Texture texture) {
                CanvasRules.requireNoFeedback(targets, texture, subject(parameter));
                loan = isWritten(parameter) ? Loan.updated(texture) : Loan.read(texture);
            } else if (uniform.getValue() instanceof Buffer buffer) {
                draw.program().requireStorable(buffer, subject(parameter));
                loan = (isWritten(parameter) ? Loan.updated(buffer) : Loan.read(buffer)).alignedTo(STORAGE_ALIGNMENT);
            }
            if (loan != null) {
                lent.put(parameter, loan);
                loans.add(loan);
                stores |= isWritten(parameter);
            }
        }
    }

    private static boolean isWritten(ShaderParameter parameter) {
        return parameter.active() && !parameter.readOnly() && parameter.kind() != ShaderParameter.Kind.SAMPLER;
    }

    private static String subject(ShaderParameter parameter) {
        return "the uniform '" + parameter.name() + "'";
    }

    /** Whether the shaders may write a buffer or an image. */
    boolean stores() {
        return stores;
    }

    /** Indices that changed during the draw would escape their check. */
    void requireUnwritten(Buffer fetched, String role) {
        for (ShaderParameter parameter : lent.keySet()) {
            if (isWritten(parameter)
                    && draw.uniforms().get(parameter) instanceof Buffer stored
                    && stored.overlaps(fetched)) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        subject(parameter) + " may write the buffer of " + role + ", which makes a feedback loop",
                        "declare it readonly, or give it a buffer of its own");
            }
        }
    }

    /** Inside GL work, with the program in use. */
    void apply() {
        ShaderProgram shaders = draw.program().shaders();
        for (Map.Entry<ShaderParameter, Object> uniform : draw.uniforms().entrySet()) {
            ShaderParameter parameter = uniform.getKey();
            Loan loan = lent.get(parameter);
            if (loan == null) {
                shaders.set(parameter, (MemorySegment) uniform.getValue());
            } else if (uniform.getValue() instanceof Buffer buffer) {
                shaders.bindStorage(parameter, loan.name(), loan.offset(), buffer.bytes());
            } else {
                shaders.bindTexture(parameter, loan.name());
            }
        }
    }
}
