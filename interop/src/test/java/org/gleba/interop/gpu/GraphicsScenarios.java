package org.gleba.interop.gpu;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.bindings.GlSharing;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.interop.loader.Slots;

/** What {@link GraphicsDriversTest} runs in a process that has stand-ins for drivers. Each scenario ends with a blank line. */
final class GraphicsScenarios {
    private static final long[] FOUR = {4};

    /** In bytes, of the stand-in's Direct3D resource before its data. */
    private static final int HEADER = 24;

    private GraphicsScenarios() {}

    public static void main(String[] arguments) {
        for (String scenario : arguments) {
            try (Devices devices = Fixtures.devices(false, Backends.all().toArray(new Backend[0]))) {
                switch (scenario) {
                    case "cuda" -> cuda(devices.find("cuda").primaryContext());
                    case "scratch" -> scratch(devices.find("cuda").primaryContext());
                    case "direct3d" -> direct3d(devices.find("cuda").primaryContext());
                    case "direct3d-textures" ->
                        direct3dTextures(devices.find("cuda").primaryContext());
                    default -> openCl(devices);
                }
                say("end");
            }
            say("");
        }
    }

    private static void cuda(DeviceContext context) {
        Stream first = context.defaultStream();
        Stream second = context.newStream();
        Buffer a = context.graphics().buffer(Scalar.I32, FOUR, true, first);
        Buffer b = context.graphics().buffer(Scalar.I32, FOUR, true, first);
        Fills.constant(a, new long[] {7}, first);
        Copies.copy(b, a, second);
        addInGl(a, b, first);
        addInGl(a, b, first);
        context.enter();
        MappedTwin.claimAll(List.of(a, b, a), second.queue);
        context.exit();
        say("transfers " + context.stats().transfers());
        say(read(a));
        a.close();
    }

    private static void scratch(DeviceContext context) {
        Stream stream = context.defaultStream();
        Buffer a = Buffer.allocate(context, Scalar.I32, FOUR);
        Buffer b = Buffer.allocate(context, Scalar.I32, FOUR);
        Fills.constant(a, new long[] {1}, stream);
        Fills.constant(b, new long[] {2}, stream);
        addInGl(a, b, stream);
        addInGl(a, b, stream);
        say("transfers " + context.stats().transfers());
        say(read(a));
    }

    private static void openCl(Devices devices) {
        Device device = devices.find("opencl");
        DeviceContext early = device.newContext();
        say("shared " + Graphics.isShared(early.graphics().buffer(Scalar.I32, FOUR, true, early.defaultStream())));
        DeviceContext context = device.newContext();
        Stream stream = context.defaultStream();
        Buffer a = context.graphics().buffer(Scalar.I32, FOUR, true, stream);
        Buffer b = context.graphics().buffer(Scalar.I32, FOUR, true, stream);
        Fills.constant(b, new long[] {3}, stream);
        addInGl(a, b, stream);
        addInGl(a, b, stream);
        say(read(a));
    }

    /** Has OpenGL's thread add the first element of one buffer to that of another. */
    private static void addInGl(Buffer target, Buffer source, Stream stream) {
        Loan sum = Loan.updated(target);
        Loan term = Loan.read(source);
        Slots slots = new Slots(Arena.ofAuto(), 2);
        target.context().graphics().use(List.of(sum, term), stream, () -> {
            GlSharing.glGetNamedBufferSubData(sum.name(), sum.offset(), Integer.BYTES, slots.address(0));
            GlSharing.glGetNamedBufferSubData(term.name(), term.offset(), Integer.BYTES, slots.address(1));
            long total = slots.set(0, slots.getInt(0) + slots.getInt(1));
            GlSharing.glNamedBufferSubData(sum.name(), sum.offset(), Integer.BYTES, total);
            say("draw");
        });
    }

    private static void direct3d(DeviceContext context) {
        for (int version = 9; version <= 11; version++) {
            MemorySegment resource = resource(16, 0, 0);
            try (Buffer buffer = new Direct3d(context, version, resource.address()).buffer(Scalar.I32, FOUR)) {
                resource.set(ValueLayout.JAVA_INT, HEADER, version);
                Fills.constant(Views.range(buffer, 0, 1, 3), new long[] {5}, context.defaultStream());
                context.sync();
                say(contents(resource));
            }
        }
        attempt(() -> new Direct3d(context, 11, resource(12, 0, 0).address()).buffer(Scalar.I32, FOUR));
        attempt(() -> new Direct3d(context, 11, resource(0, 0, 0).address()).buffer(Scalar.I32, FOUR));
    }

    private static void direct3dTextures(DeviceContext context) {
        Stream stream = context.defaultStream();
        TexelFormat floats = new TexelFormat(Scalar.F32, 1, false);
        Sampling sampling = new Sampling(true, List.of(Sampling.Wrap.CLAMP, Sampling.Wrap.CLAMP), false);
        MemorySegment resource = resource(16, 4, 1);
        Direct3d source = new Direct3d(context, 11, resource.address());
        try (Texture texture = source.texture(floats, sampling, new long[] {1, 4})) {
            resource.set(ValueLayout.JAVA_INT, HEADER, 9);
            Buffer texels = texture.toBuffer(false, stream);
            Fills.constant(Views.range(texels, 1, 2, 2), new long[] {6}, stream);
            texture.write(texels, stream);
        }
        say(contents(resource));
        attempt(() -> source.texture(floats, sampling, new long[] {2, 2}));
        attempt(() -> source.texture(floats.withChannels(2), sampling, new long[] {1, 4}));
        attempt(() -> source.buffer(Scalar.I32, FOUR));
    }

    private static MemorySegment resource(long bytes, long width, long height) {
        MemorySegment resource = Arena.global().allocate(HEADER + bytes, Long.BYTES);
        resource.copyFrom(MemorySegment.ofArray(new long[] {bytes, width, height}));
        return resource;
    }

    private static String contents(MemorySegment resource) {
        return Arrays.toString(resource.asSlice(HEADER).toArray(ValueLayout.JAVA_INT));
    }

    private static String read(Buffer buffer) {
        return Arrays.toString(Fixtures.read(buffer));
    }

    private static void attempt(Runnable action) {
        try {
            action.run();
        } catch (GlebaError error) {
            say(error.kind().label() + ": " + error.getMessage());
        }
    }

    private static void say(String line) {
        System.out.println(line);
    }
}
