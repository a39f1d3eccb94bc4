package org.gleba.interop.graphics;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.bindings.GlDrawing;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Loan;
import org.gleba.interop.gpu.Texture;
import org.jspecify.annotations.Nullable;

/** A draw whose ranges have been checked, with the loans of its buffers and textures. */
final class DrawCall {
    private final Draw draw;
    private final List<VertexFeed> feeds = new ArrayList<>();
    private final UniformFeed uniforms;
    private final int count;
    private final int instances;
    private final @Nullable Indices indices;

    /** Adds what it must borrow to {@code loans}. {@code targets} are the textures that the canvas draws into. */
    DrawCall(Draw draw, List<Texture> targets, List<Loan> loans) {
        this.draw = draw;
        draw.program().requireTakes(draw.mode());
        uniforms = new UniformFeed(draw, targets, loans);
        for (Draw.Input input : draw.inputs()) {
            if (input instanceof Draw.Rows rows) {
                requireUsable(
                        rows.buffer(), "the attribute '" + rows.attribute().name() + "'");
                feeds.add(new VertexFeed(rows));
            }
        }
        instances = fitted(extent(true, 0, draw.instances()), 0, "instances");
        Buffer indexBuffer = draw.indices();
        if (indexBuffer == null) {
            count = fitted(extent(false, draw.first(), draw.count()), draw.first(), "vertices");
            indices = null;
        } else {
            requireUsable(indexBuffer, "the indices");
            long wanted = within(indexBuffer.size(), draw.first(), draw.count(), "there are only", "indices");
            count = fitted(wanted, draw.first(), "indices");
            indices = new Indices(indexBuffer, draw.first(), count, draw.restart(), shortest(false));
            loans.add(indices.loan());
        }
        if (!draw.restart()) {
            draw.mode().requireWhole(count);
        }
        feeds.removeIf(feed -> !feed.isActive());
        for (VertexFeed feed : feeds) {
            loans.add(feed.loan());
        }
    }

    private void requireUsable(Buffer buffer, String subject) {
        if (buffer.isClosed()) {
            throw buffer.closedError("the buffer of " + subject);
        }
        buffer.requireUsableIn(draw.program().context());
        uniforms.requireUnwritten(buffer, subject);
    }

    private @Nullable VertexFeed shortest(boolean perInstance) {
        VertexFeed shortest = null;
        for (VertexFeed feed : feeds) {
            if (feed.isPerInstance() == perInstance && (shortest == null || feed.length() < shortest.length())) {
                shortest = feed;
            }
        }
        return shortest;
    }

    /** How many vertices or instances there are to draw. */
    private long extent(boolean perInstance, long first, long wanted) {
        VertexFeed shortest = shortest(perInstance);
        if (shortest == null && wanted == Draw.ALL && !perInstance) {
            throw new GlebaError(ErrorKind.VALUE, "no buffer says how many vertices to draw", "give count:");
        } else if (shortest == null) {
            return wanted == Draw.ALL ? 1 : wanted;
        }
        for (VertexFeed feed : feeds) {
            if (wanted == Draw.ALL && feed.isPerInstance() == perInstance && feed.length() != shortest.length()) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "the attributes '" + feed.name() + "' and '" + shortest.name() + "' have " + feed.length()
                                + " and " + shortest.length() + " rows",
                        (perInstance ? "instances:" : "count:") + " says how many of them to draw");
            }
        }
        return within(shortest.length(), first, wanted, "the attribute '" + shortest.name() + "' has only", "rows");
    }

    private static long within(long length, long first, long wanted, String complaint, String noun) {
        if (first > length || wanted > length - first) {
            throw new GlebaError(
                    ErrorKind.INDEX,
                    "cannot draw " + (wanted == Draw.ALL ? "" : wanted + " ") + "from " + first + " on, as " + complaint
                            + " " + length + " " + noun);
        }
        return wanted == Draw.ALL ? length - first : wanted;
    }

    private static int fitted(long count, long first, String noun) {
        if (count > Integer.MAX_VALUE - first) {
            throw new GlebaError(ErrorKind.VALUE, "a draw reaches at most " + Integer.MAX_VALUE + " " + noun);
        }
        return (int) count;
    }

    boolean isEmpty() {
        return count == 0 || instances == 0;
    }

    /** Inside GL work, with the canvas bound. */
    void run(IndexGuard guard, int canvasHeight) {
        RenderProgram program = draw.program();
        program.requireOpen();
        int command = indices == null ? 0 : guard.check(indices, instances);
        int vertexArray = program.vertexArray();
        boolean sizesPoints = program.sizesPoints();
        program.shaders().use();
        uniforms.apply();
        for (Draw.Input input : draw.inputs()) {
            if (input instanceof Draw.Constant constant && constant.attribute().location() >= 0) {
                VertexFeed.setConstant(constant, program.session());
            }
        }
        for (VertexFeed feed : feeds) {
            feed.attach(vertexArray);
        }
        GlDrawing.glBindVertexArray(vertexArray);
        draw.raster().apply(canvasHeight, sizesPoints);
        if (indices == null) {
            GlDrawing.glDrawArraysInstanced(draw.mode().code, (int) draw.first(), count, instances);
        } else {
            indices.draw(vertexArray, draw.mode(), instances, command);
        }
        draw.raster().undo(sizesPoints);
        for (VertexFeed feed : feeds) {
            feed.detach(vertexArray);
        }
        if (uniforms.stores()) {
            program.session().barrier();
        }
        program.shaders().requireFinished("a shader");
    }
}
