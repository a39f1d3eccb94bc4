package org.gleba.interop.ir.build;

import static org.gleba.interop.ir.build.Exprs.add;
import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.cast;
import static org.gleba.interop.ir.build.Exprs.f32;
import static org.gleba.interop.ir.build.Exprs.i32;
import static org.gleba.interop.ir.build.Exprs.multiply;
import static org.gleba.interop.ir.build.Exprs.select;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.Sampling.Wrap;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;

/** What a hardware sampler does, as loads and arithmetic. */
final class SoftwareSampler {
    private final Builder builder;
    private final TextureArray texture;
    private final TexelFormat format;
    private final Sampling sampling;
    private final Scalar lane;

    /** A texel's place on one axis: an index that is always in range, and whether it counts rather than the border. */
    private record Tap(Expr index, Expr inside) {}

    /** The taps on either side of a coordinate and the weight of the second; without blending, only the first. */
    private record Span(List<Tap> taps, Expr weight) {}

    /** {@code lane} is the type of each channel of the result. */
    SoftwareSampler(Builder builder, TextureArray texture, Scalar lane) {
        this.builder = builder;
        this.texture = texture;
        this.lane = lane;
        format = texture.type().format();
        sampling = texture.type().sampling();
    }

    /** The coordinates are finite and fit an {@code i32}. */
    List<Expr> sample(List<Expr> point) {
        List<Span> spans = new ArrayList<>();
        for (int axis = 0; axis < point.size(); axis++) {
            Expr extent = texture.extent(point.size() - 1 - axis);
            spans.addFirst(span(point.get(axis), extent, sampling.wraps().get(axis)));
        }
        return blend(spans, List.of(), Exprs.TRUE);
    }

    private Span span(Expr coordinate, Expr extent, Wrap wrap) {
        Expr position = sampling.normalized()
                ? multiply(inFirstPeriod(coordinate, wrap), cast(Scalar.F32, extent))
                : coordinate;
        position = builder.share(sampling.linear() ? apply(Op.SUB, position, f32(0.5f)) : position);
        Expr floor = builder.define("floor", apply(Op.FLOOR, position));
        Expr index = builder.define("texel", cast(Scalar.I32, floor));
        Tap first = tap(index, extent, wrap);
        if (!sampling.linear()) {
            return new Span(List.of(first), f32(0));
        }
        Tap second = tap(builder.define("next", add(index, i32(1))), extent, wrap);
        return new Span(List.of(first, second), builder.define("weight", apply(Op.SUB, position, floor)));
    }

    private static Expr inFirstPeriod(Expr coordinate, Wrap wrap) {
        if (!wrap.isPeriodic()) {
            return coordinate;
        }
        float period = wrap == Wrap.MIRROR ? 2 : 1;
        Expr periods = apply(Op.TRUNC, multiply(coordinate, f32(1 / period)));
        return apply(Op.SUB, coordinate, multiply(periods, f32(period)));
    }

    private Tap tap(Expr index, Expr extent, Wrap wrap) {
        Expr last = apply(Op.SUB, extent, i32(1));
        Expr place = switch (wrap) {
            case CLAMP, BORDER -> apply(Op.MIN, apply(Op.MAX, index, i32(0)), last);
            case REPEAT -> modulo(index, extent);
            case MIRROR -> {
                Expr turn = builder.define("turn", modulo(index, add(extent, extent)));
                yield apply(Op.MIN, turn, apply(Op.SUB, add(last, extent), turn));
            }
        };
        Expr held = builder.define("place", place);
        return new Tap(held, wrap == Wrap.BORDER ? apply(Op.EQ, held, index) : Exprs.TRUE);
    }

    private Expr modulo(Expr index, Expr period) {
        Expr rest = builder.define("rest", apply(Op.REM, index, period));
        return select(apply(Op.LT, rest, i32(0)), add(rest, period), rest);
    }

    /** The value among the texels whose leading indices are these. */
    private List<Expr> blend(List<Span> spans, List<Expr> indices, Expr inside) {
        if (indices.size() == spans.size()) {
            return fetch(indices, inside);
        }
        Span span = spans.get(indices.size());
        List<List<Expr>> sides = new ArrayList<>();
        for (Tap tap : span.taps()) {
            List<Expr> longer = new ArrayList<>(indices);
            longer.add(tap.index());
            sides.add(blend(spans, longer, Exprs.and(inside, tap.inside())));
        }
        if (sides.size() == 1) {
            return sides.getFirst();
        }
        List<Expr> mixed = new ArrayList<>();
        for (int channel = 0; channel < format.channels(); channel++) {
            Expr near = multiply(sides.getFirst().get(channel), apply(Op.SUB, f32(1), span.weight()));
            mixed.add(builder.define("mix", add(near, multiply(sides.getLast().get(channel), span.weight()))));
        }
        return mixed;
    }

    private List<Expr> fetch(List<Expr> indices, Expr inside) {
        Variable texel = Variable.declare(builder, "texel", texture.element());
        Address address = new Address(texture.memory(), texture.offset(indices), 0);
        Transfers.load(builder, address, texel.type(), texel.leaves());
        List<Expr> channels = new ArrayList<>();
        for (Expr stored : texel.leaves()) {
            channels.add(select(inside, decoded(stored), Exprs.constant(lane, 0)));
        }
        return channels;
    }

    private Expr decoded(Expr stored) {
        Expr value = cast(lane, stored);
        if (!format.scaled()) {
            return value;
        }
        Expr scaled = apply(Op.DIV, value, Exprs.constant(lane, format.channel().max()));
        return format.channel().isSigned() ? apply(Op.MAX, scaled, f32(-1)) : scaled;
    }
}
