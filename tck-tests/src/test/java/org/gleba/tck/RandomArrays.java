package org.gleba.tck;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/**
 * Writes a script of tests, each of which computes a random expression over random views three ways: as one statement,
 * one operation at a time, and on the host. Products and quotients of floats are exact, so that all must agree exactly.
 *
 * <p>It needs only the JDK: {@code java RandomArrays.java SEED COUNT > random.gleba}, then {@code gleba test}.
 */
public final class RandomArrays {
    private static final List<String> TYPES = RandomKernels.TYPES;
    private static final int OPERANDS = 3;
    private static final String PRELUDE = """
        fn places(shape) => shape.reduce(fn(found, n) {
          let longer = []
          for place in found { for i in 0..n { longer.push(place + [i]) } }
          return longer
        }, [[]])
        fn filled(t, shape, seed) {
          let step = if t in [f16, bf16, f32, f64] { 0.25 } else { 9 }
          let numbers = (0..len(places(shape))).map(fn(i) => to(t, ((i * i * 7 + i * seed + seed) % 23 - 11) * step))
          return buffer(numbers, dtype: t).reshape(shape)
        }
        fn spread(b, shape) {
          let nested = b.to_list()
          return places(shape).map(fn(place) {
            var item = nested
            for i in place[len(shape) - b.ndim:] { item = item[i % len(item)] }
            return item
          })
        }
        """;

    /** An expression in full, as the name of its own result, and for element {@code i} on the host. */
    private record Code(String type, String fused, String name, String host) {
        String hostAs(String wanted) {
            return "to(" + wanted + ", " + host + ")";
        }
    }

    private final Random random;
    private final List<Integer> shape = new ArrayList<>();
    private final List<Code> operands = new ArrayList<>();
    private final StringBuilder body = new StringBuilder();
    private int names;

    private RandomArrays(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    public static void main(String[] arguments) {
        System.out.print(script(Long.parseLong(arguments[0]), Integer.parseInt(arguments[1])));
    }

    static String script(long firstSeed, int count) {
        StringBuilder script = new StringBuilder(RandomKernels.PRELUDE + PRELUDE);
        for (long seed = firstSeed; seed < firstSeed + count; seed++) {
            script.append(new RandomArrays(seed).test(seed));
        }
        return script.toString();
    }

    private String test(long seed) {
        for (int rank = 1 + random.nextInt(3); rank > 0; rank--) {
            shape.add(rank == 1 ? pick(List.of(1, 4, 7, 16, 19)) : 1 + random.nextInt(3));
        }
        String shared = pick(TYPES);
        line("let base = filled(%s, %s, %d)", shared, padded(shape), random.nextInt(100));
        for (int k = 0; k < OPERANDS; k++) {
            addOperand("a" + k, k == 0 || random.nextInt(3) == 0 ? shared : null);
        }
        Code result = operation(3);
        line("let want = (0..len(places(%s))).map(fn(i) => %s)", shape, result.host());
        line("let fused = %s", result.fused());
        line("assert(fused.dtype == %s and %s.dtype == fused.dtype)", result.type(), result.name());
        line("assert(fused.shape == %s.shape)", result.name());
        line("compare(\"fused\", spread(fused, %s), want)", shape);
        line("compare(\"unfused\", spread(%s, %s), want)", result.name(), shape);
        line("compare(\"reduced\", [%s.max().item()], [want.reduce(greatest)])", result.fused());
        String target = "base" + subscripts(shape);
        line("%s = %s", target, result.fused());
        line("compare(\"stored\", spread(%s, %s), want.map(fn(v) => to(%s, v)))", target, shape, shared);
        return "test \"seed " + seed + "\" {\n" + body + "}\n";
    }

    /** With {@code shared}, it is a view of the buffer that the result is stored in. */
    private void addOperand(String name, String shared) {
        String type = shared != null ? shared : pick(TYPES);
        List<Integer> own =
                new ArrayList<>(shape.subList(shared != null ? 0 : random.nextInt(shape.size()), shape.size()));
        own.replaceAll(extent -> random.nextInt(5) == 0 ? 1 : extent);
        int seed = random.nextInt(100);
        if (shared != null) {
            line("let %s = base%s", name, subscripts(own));
        } else if (random.nextBoolean()) {
            line("let %s = filled(%s, %s, %d)", name, type, own, seed);
        } else {
            line("let %s = filled(%s, %s, %d).T%s", name, type, padded(own).reversed(), seed, subscripts(own));
        }
        line("let host_%s = spread(%s, %s)", name, name, shape);
        operands.add(new Code(type, name, name, "host_" + name + "[i]"));
    }

    private static List<Integer> padded(List<Integer> extents) {
        return extents.stream().map(extent -> 2 * extent + 8).toList();
    }

    private String subscripts(List<Integer> extents) {
        StringJoiner slices = new StringJoiner(", ", "[", "]");
        for (int extent : extents) {
            int step = pick(List.of(1, 1, 1, 2, -1));
            int start = pick(List.of(0, 1, 4)) + (step < 0 ? extent : 0);
            slices.add(start + ":" + (start + extent * step) + ":" + step);
        }
        return slices.toString();
    }

    private Code expression(int depth) {
        return depth == 0 || random.nextInt(4) == 0 ? pick(operands) : operation(depth);
    }

    private Code operation(int depth) {
        Code a = expression(depth - 1);
        String own = promoted(a.type(), a.type());
        String floating = RandomKernels.isFloat(a.type()) ? a.type() : "f32";
        int number = 1 + random.nextInt(9);
        return switch (random.nextInt(10)) {
            case 0, 1 -> binary(pick(List.of("(%s + %s)", "(%s - %s)", "min(%s, %s)")), a, expression(depth - 1));
            case 2 -> binary("(%s * %s)", pick(operands), pick(operands));
            case 3 -> unary(pick(List.of("(-%s)", "abs(%s)", "(" + number + " - %s)")), own, a);
            case 4 -> unary(pick(List.of("(%s / 4)", "(%s + 0.75)")), floating, a);
            case 5 ->
                RandomKernels.isFloat(own)
                        ? unary("floor(%s)", own, a)
                        : unary(pick(List.of("(%s // ", "(%s %% ", "(%s ^ ", "(%s * ")) + number + ")", own, a);
            case 6 -> {
                String type = pick(TYPES);
                yield named(type, pick(List.of(type + "(%s)", "%s.astype(" + type + ")")), a.hostAs(type), a);
            }
            case 7 -> comparison(a, expression(depth - 1));
            default -> choice(comparison(a, pick(operands)), expression(depth - 1), expression(depth - 1));
        };
    }

    private Code unary(String form, String type, Code a) {
        return named(type, form, "to(" + type + ", " + form.formatted(a.hostAs(type)) + ")", a);
    }

    private Code binary(String form, Code a, Code b) {
        String type = promoted(a.type(), b.type());
        return named(type, form, "to(" + type + ", " + form.formatted(a.hostAs(type), b.hostAs(type)) + ")", a, b);
    }

    private Code comparison(Code a, Code b) {
        String form = "(%s " + pick(List.of("<", "<=", ">", ">=", "==", "!=")) + " %s)";
        return named("bool", form, form.formatted(a.host(), b.host()), a, b);
    }

    private Code choice(Code condition, Code a, Code b) {
        String type = a.type().equals(b.type()) ? a.type() : promoted(a.type(), b.type());
        String form = "where(%s, %s, %s)";
        return named(type, form, form.formatted(condition.host(), a.hostAs(type), b.hostAs(type)), condition, a, b);
    }

    private Code named(String type, String form, String host, Code... parts) {
        List<Code> all = List.of(parts);
        String name = "t" + names++;
        line("let %s = %s", name, form.formatted(all.stream().map(Code::name).toArray()));
        return new Code(type, form.formatted(all.stream().map(Code::fused).toArray()), name, host);
    }

    private static String promoted(String a, String b) {
        if (a.equals("bool")) {
            return b.equals("bool") ? "i32" : b;
        }
        return b.equals("bool") ? a : RandomKernels.promote(a, b);
    }

    private void line(String form, Object... values) {
        body.append("  ").append(form.formatted(values)).append('\n');
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
