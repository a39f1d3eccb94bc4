package org.gleba.interop.ir.build;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.Sampling.Wrap;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.interop.ir.TextureType;

/** Reads a texture at any point. Nothing here can fault. */
public final class Sampler {
    /** Beyond the longest axis. */
    private static final float FAR = 0x1p23f;

    /** Fits an {@code i32}, and is a whole number of periods from 0 in normalized coordinates. */
    private static final float LAST_PERIOD = 0x1p30f;

    private Sampler() {}

    /** {@code coordinates} are {@code f32}s, one for each axis, {@code x} first. */
    public static Value.Typed sample(Builder builder, TextureArray texture, List<Expr> coordinates) {
        TextureType type = texture.type();
        List<Expr> point = new ArrayList<>();
        for (Expr coordinate : coordinates) {
            point.add(builder.define("at", tamed(builder.share(coordinate), type.sampling(), point.size())));
        }
        TexelFormat format = type.format();
        Scalar lane = format.readsIntegers() && !type.sampling().linear() ? format.channel() : Scalar.F32;
        List<Expr> lanes = new ArrayList<>();
        for (Expr channel : type.hardware()
                ? inHardware(builder, texture, point)
                : new SoftwareSampler(builder, texture, lane).sample(point)) {
            lanes.add(Exprs.cast(lane, channel));
        }
        return new Value.Typed(format.dtypeOf(lane), lanes);
    }

    /** Samplers differ on NaN and on huge numbers, and some then read outside the image, so none gets to see them. */
    private static Expr tamed(Expr coordinate, Sampling sampling, int axis) {
        Wrap wrap = sampling.wraps().get(axis);
        float low = wrap.isPeriodic() ? -LAST_PERIOD : -1;
        float high = wrap.isPeriodic() ? LAST_PERIOD : sampling.normalized() ? 2 : FAR;
        Expr within = Exprs.apply(Op.MIN, Exprs.apply(Op.MAX, coordinate, Exprs.f32(low)), Exprs.f32(high));
        return Exprs.select(Exprs.apply(Op.EQ, coordinate, coordinate), within, Exprs.f32(0));
    }

    private static List<Expr> inHardware(Builder builder, TextureArray texture, List<Expr> point) {
        TexelFormat format = texture.type().format();
        List<Var> channels = Variable.declare(builder, "sample", format.dtypeOf(format.register()))
                .leaves();
        builder.add(new Stmt.Sample(channels, texture.image(), point));
        return List.copyOf(channels);
    }
}
