package org.gleba.language.graphics;

import java.util.List;
import org.gleba.interop.graphics.Blend;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Errors;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Strings;
import org.jspecify.annotations.Nullable;

/** Reads a way to blend: a mode's name, or a map of factors and equations. */
final class Blends {
    private static final List<String> KEYS =
            List.of("src", "dst", "equation", "src_alpha", "dst_alpha", "equation_alpha");

    private static final Blend.Rule REPLACE = new Blend.Rule(Blend.Factor.ONE, Blend.Factor.ZERO, Blend.Equation.ADD);

    private enum Mode {
        NONE,
        ALPHA,
        PREMULTIPLIED,
        ADD,
        SUBTRACT,
        MULTIPLY,
        SCREEN,
        MIN,
        MAX
    }

    private Blends() {}

    /** Null for no blending. */
    static @Nullable Blend read(Arguments arguments, int position) {
        return switch (arguments.plain(position)) {
            case Nil _ -> null;
            case Boolean on -> on ? Blend.ALPHA : null;
            case String _ -> blend(Choices.read(arguments, position, Mode.class));
            case MapValue map -> custom(map);
            default -> throw arguments.wrongType(position, "a mode's name or a map");
        };
    }

    private static @Nullable Blend blend(Mode mode) {
        Blend.Factor one = Blend.Factor.ONE;
        return switch (mode) {
            case NONE -> null;
            case ALPHA -> Blend.ALPHA;
            case PREMULTIPLIED -> Blend.PREMULTIPLIED;
            case ADD -> Blend.alike(one, one, Blend.Equation.ADD);
            case SUBTRACT -> Blend.alike(one, one, Blend.Equation.REVERSE_SUBTRACT);
            case MULTIPLY -> Blend.alike(Blend.Factor.DST_COLOR, Blend.Factor.ZERO, Blend.Equation.ADD);
            case SCREEN -> Blend.alike(one, Blend.Factor.ONE_MINUS_SRC_COLOR, Blend.Equation.ADD);
            case MIN -> Blend.alike(one, one, Blend.Equation.MIN);
            case MAX -> Blend.alike(one, one, Blend.Equation.MAX);
        };
    }

    private static Blend custom(MapValue map) {
        for (MapValue.Entry entry : map.entries()) {
            String key = Printer.str(entry.key());
            if (!KEYS.contains(key)) {
                throw Errors.unknown("a blend has no setting '" + key + "'", key, KEYS);
            }
        }
        Blend.Rule color = rule(map, "", REPLACE);
        return new Blend(color, rule(map, "_alpha", color));
    }

    private static Blend.Rule rule(MapValue map, String suffix, Blend.Rule otherwise) {
        return new Blend.Rule(
                setting(map, "src" + suffix, otherwise.source()),
                setting(map, "dst" + suffix, otherwise.destination()),
                setting(map, "equation" + suffix, otherwise.equation()));
    }

    private static <E extends Enum<E>> E setting(MapValue map, String key, E otherwise) {
        Object name = map.get(key);
        return name == null
                ? otherwise
                : Choices.named(
                        Strings.flatten(name),
                        otherwise.getDeclaringClass(),
                        complaint -> Errors.value("a blend's '" + key + "' " + complaint));
    }
}
