package org.gleba.stdlib.table;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.gleba.language.values.Printer;
import org.gleba.stdlib.io.BadFile;

/** Finds columns in a header: by their exact name, or else whatever the letter case and spacing. */
final class ColumnNames {
    private static final int MAX_LISTED = 50;

    private final Row header;
    private final Map<String, List<Integer>> byKey = new HashMap<>();

    ColumnNames(Row header) {
        this.header = header;
        for (int column = 0; column < header.size(); column++) {
            byKey.computeIfAbsent(key(header.cell(column)), _ -> new ArrayList<>())
                    .add(column);
        }
    }

    boolean hasAll(List<String> names) {
        return names.stream().allMatch(name -> byKey.containsKey(key(name)));
    }

    int find(String name) throws BadFile {
        List<Integer> alike = byKey.get(key(name));
        if (alike == null) {
            throw new BadFile("it has no column " + Printer.brief(name), "the columns are " + listing());
        }
        List<Integer> exact = alike.stream()
                .filter(column -> header.cell(column).equals(name))
                .toList();
        List<Integer> found = exact.isEmpty() ? alike : exact;
        if (found.size() > 1) {
            throw header.badCell(
                    found.get(1),
                    "also names column " + (found.getFirst() + 1),
                    "rename one, or pick it by its position from 0, as in column: " + found.getFirst());
        }
        return found.getFirst();
    }

    private String listing() {
        StringJoiner names = new StringJoiner(", ");
        int width = header.width();
        for (int column = 0; column < Math.min(width, MAX_LISTED); column++) {
            names.add(Printer.brief(header.cell(column)));
        }
        return names + (width > MAX_LISTED ? " and " + (width - MAX_LISTED) + " more" : "");
    }

    private static String key(String name) {
        // A spreadsheet's mark for text, which save puts before what looks like a formula, is not part of the name.
        String bare = name.startsWith("'") ? name.substring(1) : name;
        // Nor is the comment mark that NumPy's savetxt puts before a header.
        bare = bare.startsWith("# ") ? bare.substring(2) : bare;
        String spaced = Normalizer.normalize(bare, Normalizer.Form.NFKC).replaceAll("\\s+", " ");
        return spaced.strip().toLowerCase(Locale.ROOT);
    }
}
