package org.gleba.stdlib.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest extends FileScripts {
    private static String call(String options) {
        return "load(\"a.CSV\", " + options + ")";
    }

    private String loaded(String table, String options) throws IOException {
        write("a.CSV", table);
        return text(call(options) + ".to_list()");
    }

    private String refused(String table, String options) throws IOException {
        write("a.CSV", table);
        return error("io", call(options));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b\n1.5,2\n-3,1250.25\n",
                "\ufeffA,B\r\n1.5,2\r\n-3,1250.25",
                "a;b\r1,5;2\r-3;1.250,25\r",
                "a\tb\n15e-1\t+2\n\u22123\t1,250.25\n",
                "\ufeffsep=;\r\na;b\r\n1,5;2\r\n-3;1 250,25\r\n",
                "\"a\",\"b\"\n\"1,5\",\"2\"\n\"-3\",\"1250,25\"\n",
                " a , \"b\" \n 1.5 ,\u00a02\n-3, \"1250.25\"\n",
                "Sales, north; 2024\n\na;b\n1,5;2\n-3;1250,25\n",
                "b,,,\n,,,\na,b,,\n1.5,2,,\n\n,,,\n-3,1250.25,,\n  \n",
                "# a,b\n1.500e+00,2.000e+00\n-3.000e+00,1.25025e+03\n",
                ",a,b\n,1.5,2\n,-3,1250.25\n"
            })
    void spreadsheetsLoadLikeCleanTables(String table) throws IOException {
        assertThat(loaded(table, "")).isEqualTo("[[1.5, 2.0], [-3.0, 1250.25]]");
        assertThat(loaded(table, "column: \"b\"")).isEqualTo("[2.0, 1250.25]");
        assertThat(loaded(table, "column: [-1, \"a\"]")).isEqualTo("[[2.0, 1.5], [1250.25, -3.0]]");
    }

    @Test
    void theHeaderIsFoundOrMissing() throws IOException {
        assertThat(loaded("1,234\n5,678\n", "dtype: i32")).isEqualTo("[[1, 234], [5, 678]]");
        assertThat(loaded("Title\n1,5;2\n", "")).isEqualTo("[[1.5, 2.0]]");
        assertThat(loaded("Year,2024\na,b,c\n1,2,3\n", "dtype: u8")).isEqualTo("[[1, 2, 3]]");
        assertThat(loaded("Sales, 2024\nprice\n1\n", "column: \"price\"")).isEqualTo("[1.0]");
        assertThat(loaded("id,2024\n1,5\n", "column: \"2024\"")).isEqualTo("[5.0]");
        assertThat(refused("id,2024\n1,5\n", "column: 1")).contains("header: true");
        assertThat(loaded("id,2024\n1,5\n", "column: 1, header: true")).isEqualTo("[5.0]");
        assertThat(loaded("ann,\nbob,2\n", "column: 1, header: false")).isEqualTo("[nan, 2.0]");
        assertThat(loaded("a,b\n", "")).isEqualTo("[]");
    }

    @Test
    void textInOtherColumnsDoesNotMatter() throws IOException {
        assertThat(loaded("who,tags,n\n\"a,\n\"\"b\"\"\",p;q,1\n5\" pipe,r;s,\nc,t;u,3\n", "column: \"n\""))
                .isEqualTo("[1.0, nan, 3.0]");
        assertThat(loaded("who,n\nTotal,5\nShell,2\nTotal,9\n", "column: 1")).isEqualTo("[5.0, 2.0, 9.0]");
    }

    @Test
    void anEmptyCellIsNan() throws IOException {
        assertThat(loaded("1,,\n,2,3\n4,5,\n", "")).isEqualTo("[[1.0, nan, nan], [nan, 2.0, 3.0], [4.0, 5.0, nan]]");
        assertThat(loaded("a\n1\n\"\"\n\n2\n", "column: 0")).isEqualTo("[1.0, nan, 2.0]");
        assertThat(refused("a,b\n1,\n2,3\n", "dtype: i32")).contains("row 2, column 2", "empty");
    }

    @Test
    void commasInPlaceOfTabsAreNotTakenForDecimals() throws IOException {
        write("a.tsv", "mass, kg\n1,5\n");
        assertThat(error("io", "load(\"a.tsv\")")).contains("row 2", "without tabs");
        assertThat(text("load(\"a.tsv\", separator: \",\").to_list()")).isEqualTo("[[1.0, 5.0]]");
        assertThat(text("load(\"a.tsv\", decimal: \",\").to_list()")).isEqualTo("[[1.5]]");
        assertThat(text("load(\"a.tsv\", column: \"mass, kg\").to_list()")).isEqualTo("[1.5]");
        write("a.tsv", "mass\n1,5\n");
        assertThat(text("load(\"a.tsv\").to_list()")).isEqualTo("[[1.5]]");
    }

    @Test
    void aMarkIsNeverGuessed() throws IOException {
        assertThat(refused("a;b\n1;1,234\n", "")).contains("row 2, column 2", "ambiguous", "decimal:");
        assertThat(refused("a;b\n1;1.234\n", "")).contains("ambiguous");
        assertThat(refused("a\tb\n1.234\t2,5\n", "")).contains("row 2, column 1", "ambiguous");
        assertThat(refused("a;b\n1.5;2,5\n", "")).contains("another decimal mark");
        assertThat(refused("a\n1,5\n2,5\n", "")).contains("row 2", "separator:");
        assertThat(loaded("a;b\n1;1,250\n", "decimal: \".\"")).isEqualTo("[[1.0, 1250.0]]");
        assertThat(loaded("a;b\n1;1,250\n", "decimal: \",\"")).isEqualTo("[[1.0, 1.25]]");
        assertThat(loaded("a;b\n1;1,250\n2,5;3\n", "column: \"b\"")).isEqualTo("[1.25, 3.0]");
        assertThat(loaded("a\tb\n1\t1.250\n", "")).isEqualTo("[[1.0, 1.25]]");
        assertThat(loaded("a\n1,5\n2\n", "column: \"a\"")).isEqualTo("[1.5, 2.0]");
        assertThat(loaded("a\n1,5\n", "separator: \",\"")).isEqualTo("[[1.0, 5.0]]");
    }

    @Test
    void numbersAreNotChangedSilently() throws IOException {
        assertThat(refused("16777217\n", "")).contains("16777217", "dtype: i64");
        assertThat(loaded("16777217\n", "dtype: f32")).isEqualTo("[[16777216.0]]");
        assertThat(loaded("18446744073709551615;1e3;2,0", "dtype: u64")).isEqualTo("[[18446744073709551615, 1000, 2]]");
        assertThat(refused("1e39\n", "")).contains("too large");
        for (String cell : List.of("256", "-1", "1.5", "nan", "1e999999999", "1e-999999999")) {
            assertThat(refused(cell, "dtype: u8")).contains("does not fit u8");
        }
    }

    @Test
    void aMalformedTableNamesThePlace() throws IOException {
        assertThat(refused("a,b\n1,2\n3\n", "column: 0")).contains("row 3, column 2", "1 cell, not 2");
        assertThat(refused("a,b\n1,2\n3,4,5\n", "")).contains("row 3, column 3");
        assertThat(refused("a,b\nx,y\n1,2\n", "")).contains("row 2, column 1", "not a number");
        assertThat(refused("a\n1\n\n2f\n", "")).contains("row 4, column 1", "2f");
        assertThat(refused("a,a\n1,2\n", "column: \"a\"")).contains("row 1, column 2", "position");
        assertThat(refused("a,b\n1,2\n", "column: \"c\"")).contains("\"a\", \"b\"");
        assertThat(refused("a,b\n1,2\n", "column: 2")).contains("0 to 1");
        assertThat(refused("k,n\nx,1\ny,2\nTotal,3\n", "column: \"n\"")).contains("row 4, column 1", "totals");
        assertThat(refused("n,k\n1,\"x\n2,y\n", "column: \"n\"")).contains("row 2, column 2", "never closed");
        assertThat(refused("n,k\n1,2\n\"3\"4,5\n", "")).contains("row 3", "quote");
        assertThat(refused("\n", "")).contains("empty");
        write("a.CSV", new byte[] {'a', (byte) 0xe9, '\n', '1'});
        assertThat(error("io", call(""))).contains("UTF-8");
    }

    @Test
    void mangledTablesLoadOrGiveAnError() throws IOException {
        Random random = new Random(1);
        String letters = "0112,,,;;\n\n\n\".ae- \t";
        run("fn attempt() { try { load(\"a.csv\"); load(\"a.csv\", column: \"a\") } catch e { return e.kind }\n"
                + "return \"io\" }");
        for (int round = 0; round < 500; round++) {
            StringBuilder table = new StringBuilder();
            random.ints(random.nextInt(16), 0, letters.length()).forEach(at -> table.append(letters.charAt(at)));
            write("a.csv", table.toString());
            assertThat(text("attempt()")).as(table.toString()).isEqualTo("io");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"i8", "u16", "i64", "u64", "f16", "bf16", "f32", "f64"})
    void anyBitsComeBack(String dtype) throws IOException {
        // One case is large enough to span two of the reader's blocks.
        byte[] noise = new byte[dtype.equals("i64") ? 72_000 : 2400];
        new Random(2).nextBytes(noise);
        write("noise.npy", NpyTest.file(1, "'|u1'", false, "(" + noise.length + ",)", noise));
        run("let b = load(\"noise.npy\").view(" + dtype + ").reshape([-1, 3])");
        for (String name : List.of("\"a.csv\"", "\"a.tsv\"")) {
            run("save(" + name + ", b)");
            assertThat(text("load(" + name + ", dtype: b.dtype).to_list()")).isEqualTo(text("b.to_list()"));
        }
    }

    @Test
    void savingIsShortAndKeepsTextAsText() {
        run("save(\"a.csv\", buffer([0.1, nan, 1e20, -inf]), header: [\"=1+\\\"2\\\", 3\"])");
        assertThat(folder.resolve("a.csv")).hasContent("\"'=1+\"\"2\"\", 3\"\n0.1\nnan\n1e+20\n-inf\n");
        assertThat(text("load(\"a.csv\", column: \"=1+\\\"2\\\", 3\").shape")).isEqualTo("[4]");
        assertThat(error("value", "save(\"a.csv\", zeros(2), header: [\"a\", \"b\"])"))
                .contains("2 names");
        assertThat(error("value", "save(\"a.csv\", zeros([1, 1, 1]))")).contains("[1, 1, 1]");
    }
}
