package org.gleba.tck;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Writes a script of tests, each of which runs a random kernel and compares it with the same steps on the host. The
 * host's text spells out as casts the promotion and wrapping that a device does by itself.
 *
 * <p>It needs only the JDK: {@code java RandomKernels.java SEED COUNT > random.gleba}, then {@code gleba test}.
 */
public final class RandomKernels {
    private static final List<String> INTEGERS = List.of("i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64");
    static final List<String> TYPES =
            List.of("bool", "i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "bf16", "f32", "f64");
    private static final int THREADS = 24;
    private static final int VARIABLES = 3;
    static final String PRELUDE = """
        fn to(t, v) {
          if t in [f16, bf16] { return t(f32(v)) }
          if type(v) != type(0) or t not in [i8, u8, i16, u16, i32, u32, i64, u64] { return t(v) }
          let count = 256 ** t.size
          let below = if t in [i8, i16, i32, i64] { count // 2 } else { 0 }
          return (v + below) % count - below
        }
        fn nonzero(v) => if v == 0 { 1 } else { v }
        fn least(a, b) => if a != a or a < b { a } else { b }
        fn greatest(a, b) => if a != a or a > b { a } else { b }
        fn compare(thread, got, want) {
          for k in 0..len(want) {
            let same = got[k] == want[k] or (got[k] != got[k] and want[k] != want[k])
            assert(same, "thread ${thread}, variable ${k}: ${got[k]} is not ${want[k]}")
          }
        }
        """;

    /** The same code for a device and for the host; {@code type} is that of an expression. */
    private record Code(String type, String device, String host) {
        static Code same(String type, String text) {
            return new Code(type, text, text);
        }

        Code map(String newType, UnaryOperator<String> change) {
            return new Code(newType, change.apply(device), change.apply(host));
        }

        Code with(String newType, Code other, BinaryOperator<String> join) {
            return new Code(newType, join.apply(device, other.device), join.apply(host, other.host));
        }

        String hostAs(String wanted) {
            return "to(" + wanted + ", " + host + ")";
        }
    }

    private final Random random;
    private final List<Code> readable = new ArrayList<>();
    private final List<Code> variables = new ArrayList<>();
    private int loops;

    private RandomKernels(long seed) {
        random = new Random(seed);
    }

    public static void main(String[] arguments) {
        System.out.print(script(Long.parseLong(arguments[0]), Integer.parseInt(arguments[1])));
    }

    static String script(long firstSeed, int count) {
        StringBuilder script = new StringBuilder(PRELUDE);
        for (long seed = firstSeed; seed < firstSeed + count; seed++) {
            script.append(new RandomKernels(seed).test(seed));
        }
        return script.toString();
    }

    private String test(long seed) {
        for (String type : TYPES) {
            readable.add(Code.same(type, "a_" + type));
            readable.add(Code.same(type, "b_" + type));
        }
        Code body = Code.same("", "");
        StringBuilder stores = new StringBuilder();
        for (String type : TYPES) {
            for (int k = 0; k < VARIABLES; k++) {
                String name = "v" + k + "_" + type;
                body = lines(body, cast(type, expression(3)).map("", value -> "var " + name + " = " + value));
                variables.add(Code.same(type, name));
                stores.append("out_%s[i, %d] = %s\n".formatted(type, k, name));
            }
        }
        readable.addAll(variables);
        body = lines(body, statements(8, 2, false));
        String data = TYPES.stream()
                .map(type -> "let in_%s = buffer(%s, dtype: %1$s)".formatted(type, inputs(type)))
                .collect(Collectors.joining("\n"));
        return """
            test "random kernel $SEED" {
            skip_unless(device().supports("f64"), "the device has no f64")
            kernel random($BUFFERS) {
            let i = global_id.x
            $LOADS
            $DEVICE
            $STORES}
            $DATA
            $OUTPUTS
            random($BUFFERS, threads: $THREADS)
            for i in 0..$THREADS {
            $LOADS
            $HOST
            compare(i, $GOT, [$WANT])
            }
            }
            """.replace("$SEED", Long.toString(seed))
                .replace("$BUFFERS", eachType("in_T, out_T", ", "))
                .replace("$LOADS", eachType("let a_T = in_T[i, 0]; let b_T = in_T[i, 1]", "\n"))
                .replace("$DEVICE", body.device())
                .replace("$STORES", stores)
                .replace("$DATA", data)
                .replace(
                        "$OUTPUTS", eachType("let out_T = zeros([" + THREADS + ", " + VARIABLES + "], dtype: T)", "\n"))
                .replace("$THREADS", Integer.toString(THREADS))
                .replace("$HOST", body.host())
                .replace("$GOT", eachType("out_T[i].to_list()", " + "))
                .replace("$WANT", variables.stream().map(Code::host).collect(Collectors.joining(", ")));
    }

    private static String eachType(String template, String separator) {
        return TYPES.stream().map(type -> template.replace("T", type)).collect(Collectors.joining(separator));
    }

    private String inputs(String type) {
        List<List<String>> rows = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            rows.add(List.of(input(type).hostAs(type), input(type).hostAs(type)));
        }
        return rows.toString();
    }

    /** Mostly the numbers at which something changes: small ones, and those beside a power of two. */
    private Code input(String type) {
        String number = switch (random.nextInt(type.equals("bool") ? 1 : isFloat(type) ? 6 : 4)) {
            case 0 -> Integer.toString(random.nextInt(-1, 2));
            case 1 -> Integer.toString(random.nextInt(-20, 20));
            case 2 -> "2 ** %d + %d".formatted(pick(List.of(7, 8, 15, 24, 31, 32, 53, 63, 64)), random.nextInt(-1, 2));
            case 3 -> Long.toString(random.nextLong() >> random.nextInt(64));
            case 4 -> Double.toString(random.nextInt(-9999, 9999) / 100.0);
            default -> pick(List.of("inf", "-inf", "nan", "0.5", "-2.5", "1e-3"));
        };
        return Code.same(type, number);
    }

    private Code statements(int count, int depth, boolean inLoop) {
        Code all = Code.same("", "");
        for (int i = 0; i < count; i++) {
            all = lines(all, statement(depth, inLoop));
        }
        return all;
    }

    private Code statement(int depth, boolean inLoop) {
        int choice = random.nextInt(depth == 0 ? 2 : 6);
        if (choice == 0 && inLoop) {
            String jump = pick(List.of("break", "continue"));
            return condition(1).map("", test -> "if " + test + " { " + jump + " }");
        } else if (choice <= 2) {
            Code target = pick(variables);
            return cast(target.type(), expression(2)).map("", value -> target.host() + " = " + value);
        } else if (choice == 3) {
            return branches("", condition(2), statements(2, depth - 1, inLoop), statements(1, depth - 1, inLoop));
        }
        String counter = "n" + loops++;
        Code bound = cast("i32", pick(readable)).map("", value -> value + " % 5");
        String step = pick(List.of("1", "2", "-1", "nonzero(i32(a_i8) % 5 - 2)"));
        readable.add(Code.same("i32", counter));
        Code body = statements(3, depth - 1, true);
        readable.removeLast();
        String loop = choice == 4
                ? "for %1$s in range(2, %2$s, " + step.replace("%", "%%") + ") {%3$s\n}"
                : "var %1$s = 0\nwhile %1$s < %2$s and %1$s < 4 {\n%1$s += 1%3$s\n}";
        return bound.with("", body, (end, inside) -> loop.formatted(counter, end, inside));
    }

    private static Code lines(Code first, Code second) {
        return first.with("", second, (a, b) -> a + "\n" + b);
    }

    private static Code branches(String type, Code condition, Code then, Code otherwise) {
        return condition
                .with("", then, (test, value) -> "if " + test + " { " + value + " }")
                .with(type, otherwise, (start, value) -> start + " else { " + value + " }");
    }

    private Code condition(int depth) {
        if (depth > 0 && random.nextInt(3) == 0) {
            String operator = pick(List.of(" and ", " or ", " and not "));
            return condition(depth - 1).with("bool", condition(depth - 1), (a, b) -> "(" + a + operator + b + ")");
        }
        String operator = pick(List.of(" < ", " <= ", " == ", " != ", " > ", " >= "));
        Code right = random.nextInt(4) == 0 ? Code.same("", pick(List.of("-1", "0", "2.5", "256"))) : number(depth);
        return number(depth).with("bool", right, (a, b) -> "(" + a + operator + b + ")");
    }

    private Code number(int depth) {
        Code code = expression(depth);
        return code.type().equals("bool") ? cast(pick(INTEGERS), code) : code;
    }

    private Code integer(int depth) {
        Code code = expression(depth);
        return INTEGERS.contains(code.type()) ? code : cast(pick(INTEGERS), code);
    }

    private Code expression(int depth) {
        if (depth <= 0) {
            return pick(readable);
        }
        int below = depth - 1 - random.nextInt(2);
        return switch (random.nextInt(12)) {
            case 0 -> cast(pick(TYPES), expression(below));
            case 1 -> condition(below);
            case 2 -> choice(condition(below), number(below), number(below));
            case 3 -> unary(pick(List.of("-", "abs")), number(below));
            case 4 -> unary("~", integer(below));
            case 5, 6 -> binary(pick(List.of("&", "|", "^", "<<", ">>", "**")), integer(below), integer(below));
            default -> {
                Code left = number(below);
                Code literal = Code.same(left.type(), pick(List.of("1", "3", "8", "100")));
                String operator = pick(List.of("+", "-", "*", "/", "//", "%", "min", "max"));
                yield binary(operator, left, random.nextInt(4) == 0 ? literal : number(below));
            }
        };
    }

    private static Code cast(String type, Code value) {
        return new Code(type, type + "(" + value.device() + ")", value.hostAs(type));
    }

    private static Code choice(Code condition, Code a, Code b) {
        String type = promote(a.type(), b.type());
        Code chosen = branches(type, condition, a, b).map(type, text -> "(" + text + ")");
        return new Code(type, chosen.device(), chosen.hostAs(type));
    }

    private static Code unary(String operator, Code value) {
        Code applied = value.map(value.type(), text -> "(" + operator + "(" + text + "))");
        return new Code(value.type(), applied.device(), applied.hostAs(value.type()));
    }

    private static Code binary(String operator, Code a, Code b) {
        String common = promote(a.type(), b.type());
        String type = operator.equals("/") && !isFloat(common) ? "f32" : common;
        // A narrow float's quotient is rounded before it is floored, which the host cannot imitate.
        String symbol = operator.equals("//") && isFloat(type) && width(type) < 64 ? "/" : operator;
        String infix = "(%s " + symbol.replace("%", "%%") + " ";
        String device = switch (symbol) {
            case "min", "max" -> symbol + "(%s, %s)";
            case "**" -> infix + "(%s & 7))";
            case "/", "//", "%" -> infix + "nonzero(%s))";
            // A device may fuse a product into a sum, unless something stands between them.
            case "*" -> (isFloat(type) ? "abs" : "") + infix + "%s)";
            default -> infix + "%s)";
        };
        String host = switch (symbol) {
            case "min" -> "least(%s, %s)";
            case "max" -> "greatest(%s, %s)";
            case "<<", ">>" -> infix + "(%s %% " + width(type) + "))";
            default -> device;
        };
        String onHost =
                Code.same(type, host.formatted(a.hostAs(type), b.hostAs(type))).hostAs(type);
        return new Code(type, device.formatted(a.device(), b.device()), onHost);
    }

    static String promote(String a, String b) {
        if (isFloat(a) != isFloat(b)) {
            return isFloat(a) ? a : b;
        } else if (width(a) != width(b)) {
            return width(a) > width(b) ? a : b;
        }
        return a.equals(b) ? a : isFloat(a) ? "f32" : "u" + width(a);
    }

    static boolean isFloat(String type) {
        return type.contains("f");
    }

    private static int width(String type) {
        return Integer.parseInt(type.replaceAll("\\D", ""));
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
