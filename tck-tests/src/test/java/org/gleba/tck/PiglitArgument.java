package org.gleba.tck;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * What an {@code arg_in} line passes, or an {@code arg_out} line expects.
 *
 * @param type null for a sampler
 * @param numbers repeated to fill {@code length} elements; none for NULL
 */
record PiglitArgument(
        int index, Kind kind, PiglitType type, int length, List<String> numbers, Map<String, String> properties) {
    enum Kind {
        VALUE,
        BUFFER,
        IMAGE,
        SAMPLER
    }

    private static final Set<String> FIRST_PROPERTIES = Set.of("tolerance", "image_type", "normalized_coords");

    static PiglitArgument parse(List<String> words) {
        int index = Integer.parseInt(words.getFirst());
        int end = 0;
        while (end < words.size() && !FIRST_PROPERTIES.contains(words.get(end))) {
            end++;
        }
        Map<String, String> properties = new HashMap<>();
        for (int at = end; at < words.size(); at += 2) {
            properties.put(words.get(at), words.get(at + 1).toLowerCase(Locale.ROOT));
        }
        return switch (words.get(1)) {
            case "sampler" -> new PiglitArgument(index, Kind.SAMPLER, null, 0, List.of(), properties);
            case "buffer" -> {
                String[] parts = words.get(2).split("[\\[\\]]");
                yield of(index, Kind.BUFFER, parts[0], Integer.parseInt(parts[1]), words.subList(3, end), properties);
            }
            case "image" -> {
                int pixels = Integer.parseInt(properties.get("image_width"))
                        * Integer.parseInt(properties.get("image_height"));
                yield of(index, Kind.IMAGE, words.get(2), pixels, words.subList(3, end), properties);
            }
            default -> of(index, Kind.VALUE, words.get(1), 1, words.subList(2, end), properties);
        };
    }

    private static PiglitArgument of(
            int index, Kind kind, String type, int length, List<String> words, Map<String, String> properties) {
        List<String> numbers = words.stream()
                .filter(word -> !word.equalsIgnoreCase("repeat") && !word.equalsIgnoreCase("null"))
                .toList();
        return new PiglitArgument(index, kind, PiglitType.parse(type), length, numbers, properties);
    }

    /** Every lane's, as they lie in memory. */
    long[] bits() {
        long[] bits = new long[length * type.stride()];
        for (int i = 0; i < length * type.lanes(); i++) {
            bits[place(i)] = type.bits(numbers.get(i % numbers.size()));
        }
        return bits;
    }

    void assertMatches(long[] got) {
        long[] wanted = bits();
        double tolerance = Double.parseDouble(properties.getOrDefault("tolerance", "0"));
        for (int i = 0; i < length * type.lanes(); i++) {
            int at = place(i);
            if (!type.agrees(got[at], wanted[at], tolerance)) {
                throw new AssertionError("number %d of argument %d is %s, not %s"
                        .formatted(i, index, type.show(got[at]), type.show(wanted[at])));
            }
        }
    }

    private int place(int number) {
        return number / type.lanes() * type.stride() + number % type.lanes();
    }
}
