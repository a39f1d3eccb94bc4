package org.gleba.tck;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One of piglit's program tests: a {@code [config]} section and {@code [test]} sections of {@code key: value} lines,
 * in a .program_test file or in a .cl file's comment.
 */
record PiglitFile(Path source, Map<String, String> config, List<Case> cases) {
    /** Its settings include the file's. */
    record Case(Map<String, String> settings, List<PiglitArgument> inputs, List<PiglitArgument> outputs) {
        /** A size or offset, on as many axes as the launch has. */
        List<Long> axes(String key) {
            int count = Integer.parseInt(settings.getOrDefault("dimensions", "1"));
            return words(settings.getOrDefault(key, "1 1 1")).stream()
                    .limit(count)
                    .map(Long::decode)
                    .toList();
        }
    }

    static PiglitFile read(Path file) throws IOException {
        String text = Files.readString(file);
        if (file.toString().endsWith(".cl")) {
            text = text.substring(text.indexOf("/*!") + "/*!".length(), text.lastIndexOf("!*/"));
        }
        Map<String, String> config = new HashMap<>();
        List<Case> cases = new ArrayList<>();
        for (String line :
                text.replaceAll("#.*", "").replaceAll("\\\\\\h*\n", " ").split("\n")) {
            String entry = line.strip();
            if (entry.equals("[test]")) {
                cases.add(new Case(new HashMap<>(config), new ArrayList<>(), new ArrayList<>()));
            } else if (!entry.isEmpty() && !entry.equals("[config]")) {
                String[] pair = entry.split("\\s*:\\s*", 2);
                switch (pair[0]) {
                    case "arg_in" -> cases.getLast().inputs().add(PiglitArgument.parse(words(pair[1])));
                    case "arg_out" -> cases.getLast().outputs().add(PiglitArgument.parse(words(pair[1])));
                    default -> (cases.isEmpty() ? config : cases.getLast().settings()).put(pair[0], pair[1]);
                }
            }
        }
        String named = config.get("program_source_file");
        return new PiglitFile(named == null ? file : file.resolveSibling(named), config, cases);
    }

    /** The words of a setting, or none. */
    List<String> list(String key) {
        return config.containsKey(key) ? words(config.get(key)) : List.of();
    }

    private static List<String> words(String text) {
        return List.of(text.split("\\s+"));
    }
}
