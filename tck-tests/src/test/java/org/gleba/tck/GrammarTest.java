package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.Test;

/** The TextMate grammar in editors/ keeps up with the language. */
class GrammarTest {
    private static final Path FOLDER = Project.ROOT.resolve("editors");
    private static final Pattern WORD_LIST = Pattern.compile("\\(\\?:(\\w+(?:\\|\\w+)+)\\)");

    private final JsonObject grammar;
    private final TextMate editor;

    GrammarTest() throws IOException {
        grammar = read("gleba.tmLanguage.json");
        editor = new TextMate(grammar);
    }

    @Test
    void listsTheLexersKeywords() throws ReflectiveOperationException {
        var keywords = Class.forName("org.gleba.language.syntax.Lexer").getDeclaredField("KEYWORDS");
        keywords.setAccessible(true);
        assertThat(List.<Object>copyOf(wordsOf("keywords")))
                .containsExactlyInAnyOrderElementsOf((Collection<?>) keywords.get(null));
    }

    @Test
    void coloursEveryBuiltinAsItsKindAndListsNoOther() {
        List<String> names =
                List.of(run("help(gleba)").split("with:", 2)[1].strip().split("\\s+"));
        List<String> kinds = run("print(type(gleba." + String.join(")); print(type(gleba.", names) + "))")
                .lines()
                .toList();
        List<String> notDtypes = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            String scope = switch (kinds.get(i)) {
                case "dtype" -> "support.type";
                case "function" -> "support.function";
                default -> "support.constant";
            };
            assertThat(editor.colour(names.get(i) + "()")).containsExactly(names.get(i) + " " + scope);
            if (!kinds.get(i).equals("dtype")) {
                notDtypes.add(names.get(i));
            }
        }
        assertThat(wordsOf("builtins")).containsExactlyInAnyOrderElementsOf(notDtypes);
        assertThat(editor.colour("f8 f32x5 boolx2 i128")).allMatch(run -> run.endsWith(" variable.other"));
    }

    @Test
    void coloursASample() throws IOException {
        Path samples = Project.ROOT.resolve("tck-tests/src/test/grammar");
        assertThat(editor.colour(Files.readString(samples.resolve("sample.gleba"))))
                .containsExactlyElementsOf(Files.readAllLines(samples.resolve("sample.scopes")));
    }

    @Test
    void theManifestNamesTheGrammarAndFilesThatExist() throws IOException {
        JsonObject parts = read("package.json").getAsJsonObject("contributes");
        JsonObject language = parts.getAsJsonArray("languages").get(0).getAsJsonObject();
        JsonObject entry = parts.getAsJsonArray("grammars").get(0).getAsJsonObject();
        assertThat(entry.get("language")).isEqualTo(language.get("id"));
        assertThat(read(entry.get("path").getAsString()).get("scopeName")).isEqualTo(entry.get("scopeName"));
        assertThat(read(language.get("configuration").getAsString()).keySet()).contains("comments", "brackets");
    }

    private List<String> wordsOf(String rule) {
        List<String> words = new ArrayList<>();
        for (JsonElement pattern :
                grammar.getAsJsonObject("repository").getAsJsonObject(rule).getAsJsonArray("patterns")) {
            WORD_LIST
                    .matcher(pattern.getAsJsonObject().get("match").getAsString())
                    .results()
                    .forEach(list -> words.addAll(List.of(list.group(1).split("\\|"))));
        }
        return words;
    }

    private static JsonObject read(String name) throws IOException {
        return JsonParser.parseString(Files.readString(FOLDER.resolve(name))).getAsJsonObject();
    }

    private static String run(String code) {
        Transcript run = Transcript.of("--device", "cpu", "-e", code);
        assertThat(run.status()).as(run.err()).isZero();
        return run.out();
    }
}
