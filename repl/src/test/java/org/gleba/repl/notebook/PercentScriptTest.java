package org.gleba.repl.notebook;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PercentScriptTest {
    private static List<String> cells(String script) throws BadNotebook {
        return Notebook.parse("a.gleba", script).cells().stream()
                .map(cell -> cell.kind().id() + "@" + cell.line() + " " + cell.text())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '# %%'                                       | code     | {}
            '#%% Set up, n=big'                          | code     | {"title":"Set up, n=big"}
            '# %%% Deeper [markdown]'                    | markdown | {"title":"Deeper"}
            '# %% [md] tags=["a", "a", "b c"] x={"y": 1}' | markdown | {"tags":["a","b c"]}
            '# %% T [raw] {"tags": ["a", 1]}'            | raw      | {"title":"T","tags":["a"]}
            '# %% note="[markdown]"'                     | code     | {}
            '# In[12]:'                                  | code     | {}
            '# <markdowncell>'                           | markdown | {}
            """)
    void markersHaveTitlesTypesAndOptions(String line, String kind, String metadata) {
        CellMarker marker = CellMarker.of(line);
        assertThat(marker.kind().id()).isEqualTo(kind);
        assertThat(marker.metadata()).hasToString(metadata);
    }

    @Test
    void aHeaderAndWindowsEndingsAreLeftOut() throws BadNotebook {
        String script = "\uFEFF#!/usr/bin/env gleba\n# ---\n# title: 'A'\n# jupyter:\n#   x: 1\n# ---\n\nlet a = 1\n\n"
                + "# %% [markdown]\n# # Hi\n#\n#     code\n\n# %%\n# %% [raw]\n# r\n# %%\n\na";
        assertThat(cells(script.replace("\n", "\r\n")))
                .containsExactly("code@8 let a = 1", "markdown@11 # Hi\n\n    code", "raw@17 r", "code@20 a");
        assertThat(Notebook.parse("a.gleba", script).metadata()).hasToString("{\"title\":\"A\"}");
    }

    @Test
    void otherLanguagesAreUncommented() throws BadNotebook {
        assertThat(cells("""
                # %%
                # %%python
                # if x:
                #     y()
                # %% magic_args="m" language="cuda"
                # #define N 4
                # %%
                %%opencl
                #define N 4
                """))
                .containsExactly(
                        "code@2 %%python\nif x:\n    y()",
                        "code@5 %%cuda m\n#define N 4", "code@8 %%opencl\n#define N 4");
    }

    @Test
    void aStringHoldsNoMarker() throws BadNotebook {
        assertThat(cells("let s = \"\"\"\n# %%\n\"\"\"\n# %% [markdown]\n\"\"\"\n# Title\n\"\"\"\n"))
                .containsExactly("code@1 let s = \"\"\"\n# %%\n\"\"\"", "markdown@5 # Title");
    }
}
