package org.gleba.tck;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.gleba.tck.PiglitArgument.Kind;
import org.gleba.tck.PiglitFile.Case;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;

/** Runs one of piglit's cases as the script that a user would write for it. */
final class PiglitLaunch {
    /** Piglit's "none" promises coordinates in range, for which any mode will do. */
    private static final Map<String, String> WRAPS = Map.of(
            "none", "clamp",
            "clamp_to_edge", "clamp",
            "clamp", "border",
            "repeat", "repeat",
            "mirrored_repeat", "mirror");

    /** Piglit gives some pointers to these types less than one whole element, which Gleba refuses. */
    private static final Map<String, Integer> LEAST_NUMBERS = Map.of("i32x2", 2, "gpu_outbuffer", 10);

    private final Case test;
    private final Value kernel;
    private final List<String> parameters;

    PiglitLaunch(Value module, Case test) {
        this.test = test;
        kernel = module.invokeMember("kernel", test.settings().get("kernel_name"));
        String signature = kernel.getMember("signature").asString();
        parameters = List.of(signature
                .substring(signature.indexOf('(') + 1, signature.length() - 1)
                .split(", "));
    }

    void check(Context context) {
        Value results = context.eval("gleba", script()).execute(kernel);
        for (int i = 0; i < test.outputs().size(); i++) {
            Value bits = results.getArrayElement(i);
            test.outputs()
                    .get(i)
                    .assertMatches(LongStream.range(0, bits.getArraySize())
                            .map(at -> bits.getArrayElement(at).asBigInteger().longValue())
                            .toArray());
        }
    }

    /** A function that launches the kernel, and gives the bits of each output. */
    private String script() {
        SortedMap<Integer, String> arguments = new TreeMap<>();
        for (PiglitArgument output : test.outputs()) {
            // A result that is never written is then wrong.
            long[] opposite = LongStream.of(output.bits())
                    .map(bits -> output.type().truncated(~bits))
                    .toArray();
            arguments.put(output.index(), holding(output, opposite));
        }
        test.inputs().forEach(input -> arguments.put(input.index(), input(input)));

        StringBuilder script = new StringBuilder("fn(k) {\n");
        arguments.forEach((index, value) -> script.append("let a%d = %s\n".formatted(index, value)));
        String names = arguments.keySet().stream().map(index -> "a" + index).collect(joining(", "));
        String results = test.outputs().stream().map(PiglitLaunch::readBack).collect(joining(", "));
        return script.append("k(%s, %s)\nreturn [%s]\n}".formatted(names, sizes(), results))
                .toString();
    }

    private String sizes() {
        String sizes = "threads: " + test.axes("global_size") + ", block: " + test.axes("local_size");
        return test.settings().containsKey("global_offset") ? sizes + ", offset: " + test.axes("global_offset") : sizes;
    }

    private String input(PiglitArgument input) {
        Map<String, String> properties = input.properties();
        if (input.kind() == Kind.SAMPLER) {
            return "sampler(filter: \"%s\", wrap: \"%s\", normalized: %b)"
                    .formatted(
                            properties.get("filter_mode"),
                            WRAPS.get(properties.get("addressing_mode")),
                            properties.get("normalized_coords").equals("1"));
        }
        if (!input.numbers().isEmpty()) {
            return holding(input, input.bits());
        }
        boolean isLocal = parameters.get(input.index()).contains(": local ");
        return isLocal ? "local(%s, %d)".formatted(dtype(input), input.length()) : "nil";
    }

    private String holding(PiglitArgument argument, long[] bits) {
        int length = Math.max(bits.length, LEAST_NUMBERS.getOrDefault(parameterType(argument), 0));
        String numbers = LongStream.of(Arrays.copyOf(bits, length))
                .mapToObj(Long::toUnsignedString)
                .collect(joining(", "));
        String buffer = "buffer([%s], dtype: %s).view(%s)"
                .formatted(numbers, argument.type().bitsDtype(), dtype(argument));
        return switch (argument.kind()) {
            case VALUE -> buffer + "[0]";
            case IMAGE ->
                "texture(%s.reshape([%s, -1]), filter: \"nearest\")"
                        .formatted(buffer, argument.properties().get("image_height"));
            default -> buffer;
        };
    }

    /**
     * Piglit passes bytes, and some files give a parameter another sign or number of lanes than it has. Gleba refuses
     * that, so these take the parameter's type. Any other difference from the signature is left to be refused.
     */
    private String dtype(PiglitArgument argument) {
        String stated = argument.type().dtype();
        String own = parameterType(argument);
        return kindAndWidth(own).equals(kindAndWidth(stated)) ? own : stated;
    }

    /** For a pointer, its element's. */
    private String parameterType(PiglitArgument argument) {
        return parameters.get(argument.index()).replaceAll(".* |\\*", "");
    }

    private static String kindAndWidth(String dtype) {
        return dtype.replaceAll("x\\d+$", "").replace('u', 'i');
    }

    private static String readBack(PiglitArgument output) {
        return "a%d%s.reshape(-1).view(%s).to_list()"
                .formatted(
                        output.index(),
                        output.kind() == Kind.IMAGE ? ".to_buffer()" : "",
                        output.type().bitsDtype());
    }
}
