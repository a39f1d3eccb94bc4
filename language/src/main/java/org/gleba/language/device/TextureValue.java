package org.gleba.language.device;

import java.util.List;
import org.gleba.interop.gpu.Graphics;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.gpu.Texture;
import org.gleba.interop.ir.TextureType;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.Nil;
import org.jspecify.annotations.Nullable;

/** A texture. */
public final class TextureValue extends Handle {
    private static final List<String> MEMBERS = List.of(
            "shape",
            "dtype",
            "context",
            "filter",
            "wrap",
            "normalized",
            "scaled",
            "shared",
            "to_buffer",
            "write",
            "close");

    private final Texture texture;

    /** Whether it was made of a buffer with the channels on a last axis. */
    private final boolean channels;

    public TextureValue(Session session, Texture texture, boolean channels) {
        super(session);
        this.texture = texture;
        this.channels = channels;
    }

    @Override
    public Texture target() {
        return texture;
    }

    @Override
    public String wayToBuffer() {
        return ".to_buffer() gives its texels as a buffer";
    }

    @Override
    public String typeName() {
        return "texture";
    }

    @Override
    public String repr() {
        return "<" + (texture.isClosed() ? "closed " : "") + "texture "
                + texture.type().format().dtype() + Shapes.describe(texture.shape()) + " on "
                + texture.context().device().id() + ">";
    }

    @Override
    public List<String> memberNames() {
        return MEMBERS;
    }

    @Override
    public @Nullable Object member(String name) {
        TextureType type = texture.type();
        Object value = switch (name) {
            case "shape" -> Extents.toList(texture.shape());
            case "dtype" -> new DTypeValue(type.format().dtype());
            case "context" -> new ContextValue(session, texture.context());
            case "shared" -> Graphics.isShared(texture);
            case "scaled" -> type.format().scaled();
            default -> SamplingOptions.member(type.sampling(), name);
        };
        if (value != null) {
            texture.requireOpen();
        }
        return value;
    }

    @Override
    public @Nullable Builtin method(String name) {
        return switch (name) {
            case "to_buffer" ->
                new Builtin(
                                name,
                                "*, channels = nil",
                                "A new buffer of the texels, in the form of the one that the texture was made of."
                                        + " channels: says whether to put the channels on a last axis.",
                                arguments -> arguments.self(TextureValue.class).toBuffer(arguments))
                        .promising(Conduct.READS);
            case "write" ->
                new Builtin(
                                name,
                                "source",
                                "Replaces the texels with those of a buffer or texture of the same shape and dtype.",
                                arguments -> arguments.self(TextureValue.class).write(arguments))
                        .promising(Conduct.READS);
            case "close" -> closeMethod("Waits for the work that uses the texture, and releases its memory.");
            default -> null;
        };
    }

    private Object toBuffer(Arguments arguments) {
        texture.requireOpen();
        return BufferValue.fresh(session, texture.toBuffer(arguments.bool(0, channels), stream()));
    }

    private Object write(Arguments arguments) {
        texture.requireOpen();
        if (arguments.get(0) instanceof TextureValue source) {
            texture.write(source.texture, stream());
        } else {
            texture.write(
                    arguments.as(0, BufferValue.class, "a buffer or a texture").buffer(), stream());
        }
        return Nil.VALUE;
    }

    private Stream stream() {
        return session.streamFor(texture.context());
    }

    @Override
    public boolean isClosable() {
        return true;
    }

    @Override
    public void close() {
        texture.close();
    }
}
