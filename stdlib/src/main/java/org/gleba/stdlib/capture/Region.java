package org.gleba.stdlib.capture;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.Footprints;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.gpu.Texture;
import org.gleba.interop.gpu.TextureRules;
import org.gleba.interop.gpu.Views;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.language.device.SavedKernels;
import org.gleba.language.values.Errors;
import org.gleba.language.values.GlebaValue;
import org.jspecify.annotations.Nullable;

/** One piece of a launch's memory, made again with its contents before the launch: bytes, or a texture. */
final class Region implements AutoCloseable {
    private final Archive archive;
    private final Fields json;
    private final Stream stream;
    private final List<Buffer> owned = new ArrayList<>();
    private @Nullable Buffer bytes;
    private @Nullable Texture texture;

    Region(Archive archive, Fields json, DeviceContext context) {
        this.archive = archive;
        this.json = json;
        stream = context.defaultStream();
    }

    /** {@code module} has the variable, if this is one. */
    void restore(@Nullable GlebaValue module) throws IOException {
        String before = json.text("before");
        if (json.has("texture")) {
            Fields settings = json.object("texture");
            Buffer texels = load(before);
            Sampling sampling = Types.readSampling(settings.object("sampler"));
            TexelFormat plain = TextureRules.formatOf(texels, false);
            boolean scaled = settings.flag("scaled");
            if (sampling.wraps().size() != texels.rank() || (scaled && !TexelFormat.canScale(plain.channel()))) {
                throw Fields.wrong("a texture");
            }
            texture = Texture.of(texels, new TexelFormat(plain.channel(), plain.channels(), scaled), sampling, stream);
        } else if (json.has("variable") && module != null) {
            String name = json.text("variable");
            Buffer variable = Footprints.of(List.of(SavedKernels.variable(module, name)))
                    .getFirst()
                    .bytes();
            if (variable.bytes() != archive.size(before)) {
                throw Errors.type("the variable '" + name + "' has " + Errors.count(variable.bytes(), "byte")
                        + ", but had " + archive.size(before) + " when it was captured");
            }
            archive.upload(before, variable);
            bytes = variable;
        } else {
            bytes = load(before);
        }
    }

    private Buffer load(String entry) throws IOException {
        long size = archive.size(entry);
        long lead = json.has("lead") ? json.count("lead", Layout.ALIGNMENT - 1) : 0;
        Buffer whole = Buffer.allocate(stream.context(), Scalar.U8, lead + size);
        owned.add(whole);
        Buffer contents = Views.range(whole, 0, lead, size);
        archive.upload(entry, contents);
        return json.has("texture") ? texels(contents, json.object("texture")) : contents;
    }

    private static Buffer texels(Buffer contents, Fields settings) {
        DType dtype = Types.read(settings.get("dtype"));
        long[] shape = settings.longs("shape");
        long[] strides = new long[shape.length];
        long count = 1;
        for (int axis = shape.length - 1; axis >= 0; axis--) {
            strides[axis] = count;
            count *= shape[axis];
        }
        Buffer texels = Footprints.view(contents, dtype, shape, strides, 0);
        if (texels == null || texels.bytes() != contents.bytes()) {
            throw new Damage("a texture does not fit its memory");
        }
        return texels;
    }

    Buffer bytes() {
        if (bytes == null) {
            throw Fields.wrong("a buffer's memory");
        }
        return bytes;
    }

    Texture texture() {
        if (texture == null) {
            throw Fields.wrong("a texture");
        }
        return texture;
    }

    /** What it holds now, and what it held after the captured launch. */
    record Difference(Buffer got, Buffer wanted) {}

    /** Null if the two are the same bytes. */
    @Nullable
    Difference difference() throws IOException {
        Buffer got = texture == null ? bytes() : texture.toBuffer(false, stream);
        if (texture != null) {
            owned.add(got);
        }
        String after = json.text("after");
        if (archive.size(after) != got.bytes()) {
            throw new Damage("some memory has two sizes");
        }
        return Layout.digestOf(got).equals(archive.digestOf(after)) ? null : new Difference(got, load(after));
    }

    @Override
    public void close() {
        owned.forEach(Buffer::close);
        if (texture != null) {
            texture.close();
        }
    }
}
