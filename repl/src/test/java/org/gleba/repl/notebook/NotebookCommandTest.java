package org.gleba.repl.notebook;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NotebookCommandTest {
    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.move(
                Files.writeString(folder.resolve("draft"), text), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    private Transcript run(String input, String output, String... flags) {
        List<String> words =
                new ArrayList<>(List.of("notebook", "--device=cpu", folder + "/" + input, "-o", folder + "/" + output));
        words.addAll(List.of(flags));
        return Transcript.of(words.toArray(String[]::new));
    }

    @Test
    void aPageHasEverythingInOrder() throws IOException {
        write("dot.svg", "<svg/>");
        write("a.gleba", """
                # %% [markdown]
                # # The *title*
                # ![dot](dot.svg) ![far](https://example.com/a.png)
                #
                # | a |
                # | - |
                # %% Named
                kernel hello() { print("from a kernel") }
                hello(threads: 1)
                show(zeros([2, 2], u8))
                print("between")
                plot([1, 2])
                zeros(2)
                """);
        assertThat(run("a.gleba", "a.html"))
                .isEqualTo(new Transcript(0, "wrote " + folder + "/a.html: ran 1 cell\n", ""));
        assertThat(read("a.html"))
                .containsSubsequence(
                        "<title>The title</title>",
                        "<h1>The <em>title</em></h1>",
                        "src=\"data:image/svg+xml;base64,PHN2Zy8+\"",
                        "href=\"https://example.com/a.png\">far</a>",
                        "<th>a</th>",
                        "<header>Named</header>",
                        "s</span></div>",
                        "<span class=\"keyword\">kernel</span>",
                        "<samp>from a kernel",
                        "src=\"data:image/png;base64,",
                        "<samp>between",
                        "<svg",
                        "&lt;buffer f32[2] on cpu:0&gt;")
                .doesNotContain("src=\"http");
    }

    @Test
    void textStaysText() throws IOException {
        write("a.gleba", """
                # %% <b> [markdown]
                # # <b>
                # <script>1</script>
                #
                # [link](javascript:f()) <b onclick="f()">
                # %% [raw]
                # <b>
                # %%
                print("</samp><b>")
                throw "<b>"
                """);
        run("a.gleba", "a.html");
        assertThat(read("a.html"))
                .doesNotContain("<b>", "<b ", "<script", "javascript:")
                .contains("<samp>&lt;/samp&gt;&lt;b&gt;");
    }

    @Test
    void aFailureIsShownInPlaceWithTheFilesLine() throws IOException {
        write(
                "a.gleba",
                "# %%\nfn f() {\n  return 1 // 0\n}\n# %%\nprint(\"before\")\nf()\n# %%\nlet = 1\n# %%\n6 * 7\n");
        Transcript run = run("a.gleba", "a.html");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("a.gleba:3:", "a.gleba:7:", "a.gleba:9:");
        assertThat(read("a.html"))
                .containsSubsequence("<samp>before", "class=\"error\"", "a.gleba:3:", "a.gleba:9:", "<samp>42");
    }

    @Test
    void aJupyterNotebookIsRunAfresh() throws IOException {
        write("a.ipynb", """
                {"nbformat": 4, "nbformat_minor": 2, "metadata": {"authors": [{"name": "A"}]}, "cells": [
                 {"cell_type": "markdown", "id": "cell-2", "metadata": {}, "source": "![](attachment:a.png)",
                  "attachments": {"a.png": {"image/png": "AAAA"}}},
                 {"cell_type": "code", "id": "cell-2", "metadata": {"tags": ["t"]}, "source": ["print(1)\\n", "2"],
                  "outputs": [{"output_type": "stream", "name": "stdout", "text": "stale"}]},
                 {"cell_type": "code", "source": []},
                 {"cell_type": "code", "source": "\\nnowhere"}]}
                """);
        assertThat(run("a.ipynb", "b.ipynb").err()).contains("a.ipynb[2]:2:1:");
        JsonObject notebook = JsonParser.parseString(read("b.ipynb")).getAsJsonObject();
        List<JsonObject> cells = notebook.getAsJsonArray("cells").asList().stream()
                .map(JsonObject.class::cast)
                .toList();
        assertThat(notebook.getAsJsonObject("metadata").keySet())
                .containsExactly("authors", "kernelspec", "language_info");
        assertThat(cells).map(cell -> cell.get("id")).doesNotHaveDuplicates();
        assertThat(cells.get(1).getAsJsonObject("metadata").keySet()).containsExactly("tags", "execution");
        assertThat(cells.get(1).get("outputs")).isEqualTo(JsonParser.parseString("""
                [{"output_type": "stream", "name": "stdout", "text": ["1\\n"]},
                 {"output_type": "execute_result", "execution_count": 1, "metadata": {}, "data": {"text/plain": "2"}}]"""));
        assertThat(cells.get(2).get("execution_count").isJsonNull()).isTrue();
        assertThat(cells.get(3).toString()).contains("\"output_type\":\"error\"", "\"traceback\":[");

        run("b.ipynb", "b.html");
        assertThat(read("b.html")).contains("data:image/png;base64,AAAA");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                          | it is not a Jupyter notebook
            {"nbformat": 4, "cells": [                                  | it is not valid JSON
            {"nbformat": 3}                                             | its nbformat is not 4
            {"nbformat": 4}                                             | it has no list of cells
            {"nbformat": 4, "cells": [{"source": [1]}]}                 | cell 1 has no source
            {"nbformat": 4, "cells": [{"source": "", "cell_type": 1}]}  | cell 1 is not code, markdown or raw
            """)
    void aBadNotebookLeavesTheOldOutput(String json, String reason) throws IOException {
        write("a.ipynb", json);
        write("a.html", "old");
        assertThat(run("a.ipynb", "a.html"))
                .isEqualTo(
                        new Transcript(1, "", "gleba: error: cannot read '" + folder + "/a.ipynb': " + reason + "\n"));
        assertThat(read("a.html")).isEqualTo("old");
    }

    @ParameterizedTest
    @CsvSource({"a.gleba, no known format", "link.html, the notebook itself", "no/a.html, no such folder"})
    void aBadOutputIsRefusedBeforeAnythingRuns(String output, String reason) throws IOException {
        String script = "save(\"" + folder + "/ran.npy\", zeros(1))";
        Files.createSymbolicLink(folder.resolve("link.html"), write("a.gleba", script));
        Transcript run = run("a.gleba", output);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(reason);
        assertThat(read("a.gleba")).isEqualTo(script);
        assertThat(folder.resolve("ran.npy")).doesNotExist();
    }

    @Test
    @Timeout(60)
    void watchingRunsFromTheFirstChangedCell() throws Exception {
        String first = "# %%\nlet seen = [\"a\"]\n# %%\n";
        write("a.gleba", first + "seen.push(1)\nseen\n");
        FutureTask<Transcript> watch = new FutureTask<>(() -> run("a.gleba", "a.html", "--watch"));
        Thread watcher = Thread.ofPlatform().daemon().start(watch);
        try {
            await("[&quot;a&quot;, 1]");
            write("a.gleba", first + "seen.push(2)\nseen\n");
            await("[&quot;a&quot;, 1, 2]");
            write("a.gleba", "# %% [markdown]\n# prose\n" + first + "seen.push(2)\nseen\n");
            await("<p>prose</p>");
            write("a.gleba", "seen");
            await("class=\"error\"");
        } finally {
            watcher.interrupt();
        }
        assertThat(watch.get().out().lines().map(line -> line.substring(line.indexOf("ran "))))
                .containsExactly("ran 2 cells", "ran 1 cell", "ran 0 cells", "ran 1 cell, with 1 error");
    }

    private void await(String text) throws IOException, InterruptedException {
        while (!Files.exists(folder.resolve("a.html")) || !read("a.html").contains(text)) {
            Thread.sleep(20);
        }
    }
}
