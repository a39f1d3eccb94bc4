package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** docs/driver-coverage.md has one row for each entry point in driver-surface.tsv, and names only what exists. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DriverCoverageTest {
    private static final Path SURFACE =
            Project.ROOT.resolve("tck-tests/src/test/resources/org/gleba/tck/driver-surface.tsv");
    private static final Pattern DECLARATION = Pattern.compile("public static \\w+ ((?:cu|gl)\\w+)\\(");
    private static final Pattern CALL = Pattern.compile("\\b(?:Cuda|Gl)\\w*\\s*(?:\\.|::)((?:cu|gl)\\w+)");
    private static final Pattern WORD = Pattern.compile("(\\w+)");
    private static final Pattern CODE = Pattern.compile("`([^`]*)`");
    private static final Pattern REASON = Pattern.compile("Not (available|needed): .+");

    private final String page = Files.readString(Project.ROOT.resolve("docs/driver-coverage.md"));
    private final List<String> surface = Files.readAllLines(SURFACE).stream()
            .skip(1)
            .map(line -> line.substring(line.indexOf('\t') + 1))
            .toList();
    private final Set<String> bound = new HashSet<>();
    private final Set<String> called = new HashSet<>();
    private final Features features = new Features();

    DriverCoverageTest() throws IOException {
        Machine.requireDevice("gl");
        for (Path file : Project.files(Project.ROOT.resolve("interop/src/main/java"), ".java")) {
            if (file.getParent().endsWith("bindings")) {
                bound.addAll(all(DECLARATION, Files.readString(file)));
            } else {
                called.addAll(all(CALL, Files.readString(file)));
            }
        }
    }

    @AfterAll
    void close() {
        features.close();
    }

    @Test
    void thePageIsTrue() {
        assertThat(surface).contains("cuCtxAttach", "wglSwapIntervalEXT");
        assertThat(faultsOf(page)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            cuCtxAttach, cuCtxDetach ; cuCtxAttach               ; cuCtxDetach has no row
            cuCtxAttach,             ; cuCtxAttach, cuInit,      ; cuInit is repeated, or not in the list
            cuMemFree_v2             ; cuMemFree_v9              ; there is no binding cuMemFree_v9
            `open_shared`            ; `open_sesame`             ; there is no feature open_sesame
            `c.limits`               ; `c.borders`               ; there is no feature c.borders
            `device(pci:)`           ; `device(pc:)`             ; there is no feature device(pc:)
            `k(shared:)`             ; `k(common:)`              ; there is no feature k(common:)
            `--check`                ; `--che`                   ; there is no feature --che
            `c.device`               ; somehow                   ; cuCtxGetDevice has neither a feature nor a reason
            """)
    void aFalsePageIsCaught(String truth, String falsehood, String fault) {
        assertThat(faultsOf(page.replace(truth, falsehood))).containsExactly(fault);
    }

    @Test
    void aBindingThatNothingCallsIsCaught() {
        Set<String> fewer = new HashSet<>(called);
        fewer.remove("cuCtxSetLimit");

        assertThat(faultsOf(page, fewer)).containsExactly("nothing calls cuCtxSetLimit");
    }

    private List<String> faultsOf(String text) {
        return faultsOf(text, called);
    }

    private List<String> faultsOf(String text, Set<String> calls) {
        List<String> faults = new ArrayList<>();
        Set<String> unmapped = new LinkedHashSet<>(surface);
        for (String line : text.lines().toList()) {
            if (line.startsWith("|") && !line.startsWith("| Entry points |") && !line.startsWith("| ---")) {
                String[] cells = line.split("\\s*\\|\\s*", -1);
                for (String name : all(WORD, cells[1])) {
                    if (!unmapped.remove(name)) {
                        faults.add(name + " is repeated, or not in the list");
                    }
                }
                checkFeatures(cells[1], cells[2], faults);
                checkBindings(cells[3], calls, faults);
            }
        }
        unmapped.forEach(name -> faults.add(name + " has no row"));
        return faults;
    }

    private void checkFeatures(String names, String cell, List<String> faults) {
        List<String> named = all(CODE, cell);
        if (named.isEmpty() && !REASON.matcher(cell).matches()) {
            faults.add(names + " has neither a feature nor a reason");
        }
        for (String feature : named) {
            if (!features.has(feature)) {
                faults.add("there is no feature " + feature);
            }
        }
    }

    private void checkBindings(String cell, Set<String> calls, List<String> faults) {
        for (String binding : all(WORD, cell)) {
            if (!bound.contains(binding)) {
                faults.add("there is no binding " + binding);
            } else if (!calls.contains(binding)) {
                faults.add("nothing calls " + binding);
            }
        }
    }

    private static List<String> all(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }
}
