package org.gleba.stdlib.library;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.gleba.language.runtime.BuiltinPart;

/** What the library is made of. */
final class Contents {
    /** The file, among this package's resources, that defines each public function. */
    static final Map<String, String> FUNCTIONS = Map.ofEntries(
            Map.entry("argsort", "sort.gleba"),
            Map.entry("concat", "concat.gleba"),
            Map.entry("cumsum", "scan.gleba"),
            Map.entry("fft", "fft.gleba"),
            Map.entry("histogram", "histogram.gleba"),
            Map.entry("ifft", "fft.gleba"),
            Map.entry("matmul", "matmul.gleba"),
            Map.entry("normal", "random.gleba"),
            Map.entry("random", "random.gleba"),
            Map.entry("sort", "sort.gleba"));

    /** The public functions that are also methods of their first argument. */
    static final List<String> BUFFER_METHODS = List.of("cumsum", "sort", "argsort");

    /** The functions that stand behind syntax. */
    static final Map<String, String> UNLISTED = Map.of("select", "select.gleba", "assign_selection", "select.gleba");

    private Contents() {}

    /** The parts whose names library code finds in {@code lib}. */
    static List<BuiltinPart> privateParts() {
        List<BuiltinPart> parts = new ArrayList<>();
        parts.add(new ArgumentChecks());
        parts.add(new BufferHelpers());
        parts.add(new Seeds());
        parts.add(new VendorHelpers());
        return parts;
    }
}
