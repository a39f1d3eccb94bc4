package org.gleba.interop.graphics;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.gpu.Texture;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;

/** What a canvas refuses before OpenGL sees it. */
final class CanvasRules {
    private CanvasRules() {}

    static void requireFits(Canvas.Settings settings, DrawLimits limits) {
        int width = settings.width();
        int height = settings.height();
        int targets = settings.formats().size();
        if (Math.min(width, height) < 1 || Math.max(width, height) > limits.side()) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "a canvas's sides run from 1 to " + limits.side() + " pixels here, not " + width + " by " + height);
        } else if (targets < 1 || targets > limits.targets()) {
            throw new GlebaError(
                    ErrorKind.VALUE, "a canvas has 1 to " + limits.targets() + " targets here, not " + targets);
        }
    }

    static List<TexelFormat> formatsOf(List<Texture> textures, int width, int height) {
        List<TexelFormat> formats = new ArrayList<>();
        Set<Texture> seen = new HashSet<>();
        for (Texture texture : textures) {
            requirePicture(texture, "a canvas's target");
            if (texture.shape()[0] != height || texture.shape()[1] != width) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "the canvas would be incomplete: it needs targets of the shape [" + height + ", " + width
                                + "], not " + Shapes.describe(texture.shape()),
                        "a texture's shape is [height, width]");
            } else if (!seen.add(texture)) {
                throw new GlebaError(ErrorKind.VALUE, "one texture cannot be two targets of a canvas");
            }
            formats.add(texture.type().format());
        }
        return List.copyOf(formats);
    }

    static void requirePicture(Texture texture, String role) {
        texture.requireOpen();
        if (texture.type().axes() != 2) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    role + " has two axes, unlike " + texture.type().describe(),
                    "texture(b, channels: true) takes the last axis as the channels");
        }
    }

    static int requireTarget(Canvas.Settings settings, int target) {
        int count = settings.formats().size();
        if (target < 0 || target >= count) {
            throw new GlebaError(ErrorKind.INDEX, "there is no target " + target + " in a canvas with " + count);
        }
        return target;
    }

    /** OpenGL would clamp or truncate it. */
    static void requireColor(TexelFormat format, double[] color) {
        Scalar channel = format.channel();
        if (channel.isFloat()) {
            return;
        }
        long least = format.scaled() ? Long.signum(channel.min()) : channel.min();
        long most = format.scaled() ? 1 : channel.max();
        for (double value : color) {
            if (!(value >= least && value <= most && (format.scaled() || value == Math.rint(value)))) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "the channels of this target are " + (format.scaled() ? "numbers" : "whole numbers") + " from "
                                + least + " to " + most + ", not " + value);
            }
        }
    }

    static void requireBlendable(TexelFormat target) {
        if (target.readsIntegers()) {
            throw new GlebaError(ErrorKind.VALUE, "a target of " + target.channel() + " integers cannot be blended");
        }
    }

    static void requireNoFeedback(List<Texture> targets, Texture used, String subject) {
        if (targets.contains(used)) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    subject + " is a texture that the canvas draws into, which makes a feedback loop",
                    "draw into a second texture, and swap the two");
        }
    }

    static void requireSameContext(String what, DeviceContext owner, DeviceContext wanted) {
        if (owner != wanted) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "cannot use " + what + " of a context on " + owner.device().id()
                            + " with a canvas of another context on "
                            + wanted.device().id(),
                    "make both while the same context is current");
        }
    }
}
