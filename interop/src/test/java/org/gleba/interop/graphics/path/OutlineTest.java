package org.gleba.interop.graphics.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.gleba.interop.error.GlebaError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutlineTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ' '                          | ''
            M100-200                     | M100 -200
            M0.6.5                       | M0.6 0.5
            M+1e2,1.E-1                  | M100 0.1
            m1 2 3 4,5 6zM7 8 9 10       | m1 2 l3 4 l5 6 Z M7 8 L9 10
            M0 0h1 2V3                   | M0 0 h1 h2 V3
            M0 0a1 1 0 01.5.5 2 2 0 104 5 | M0 0 a1 1 0 0 1 0.5 0.5 a2 2 0 1 0 4 5
            """)
    void readsSvg(String svg, String spelledOut) {
        assertThat(Outline.parse(svg).toSvg()).isEqualTo(spelledOut);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            L1 1                  | M or m at position 0, where it has 'L1 1'
            M1 1 X                | a command at position 5, where it has 'X'
            M1 1z 2               | a command at position 6, where it has '2'
            M1 1,                 | a number at position 5, where it ends
            M1,,1                 | a number at position 3, where it has ',1'
            M1 -.                 | a number at position 3, where it has '-.'
            M1 nan                | a number at position 3, where it has 'nan'
            M1 1e                 | an exponent at position 5, where it ends
            M1 1e999              | a number between -1e9 and 1e9 at position 3, where it has '1e999'
            M0 0A1 1 0 2 0 1 1    | 0 or 1 at position 11, where it has '2 0 1 1'
            """)
    void namesThePlaceOfAnError(String svg, String needed) {
        assertThatThrownBy(() -> Outline.parse(svg))
                .isInstanceOf(GlebaError.class)
                .hasMessage("the path needs " + needed);
    }

    @Test
    void anyOutlineSurvivesItsText() {
        Random random = new Random(1);
        String letters = "MmLlHhVvQqTtCcSsAaZ";
        for (int round = 0; round < 200; round++) {
            StringBuilder commands = new StringBuilder();
            float[] coords = new float[7 * 20];
            int count = 0;
            for (int i = 0; i < 20; i++) {
                char letter = letters.charAt(random.nextInt(i == 0 ? 2 : letters.length()));
                commands.append(letter);
                Command command = Objects.requireNonNull(Command.of(letter));
                for (int position = 0; position < command.numbers(); position++) {
                    coords[count++] = command.isFlag(position)
                            ? random.nextInt(2)
                            : Math.scalb(random.nextFloat(-1, 1), random.nextInt(-40, 29));
                }
            }
            Outline outline = Outline.of(commands.toString(), Arrays.copyOf(coords, count));
            Outline again = Outline.parse(outline.toSvg());
            assertThat(again.commands()).isEqualTo(outline.commands());
            assertThat(again.coords()).isEqualTo(outline.coords());
        }
    }

    @Test
    void joinedOutlinesStayWhereTheyWere() {
        List<Outline> parts = List.of(Outline.parse("m1 1h2"), Outline.parse(""), Outline.parse("m5 5 1 1"));
        assertThat(Outline.join(parts).toSvg()).isEqualTo("M1 1 h2 M5 5 l1 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 0 0 3 10 20  | m1 1h1V2q1 1 2 2zm1 1   | m12 23 h2 V26 q2 3 4 6 Z m2 3
            0 1 -1 0 10 20 | m1 2h3V5zH7l1 1v2H0     | m8 21 l0 3 L5 24 Z L8 27 l-1 1 l-2 0 L5 20
            3 0 0 -2 0 0   | M0 0A10 10 0 0 1 20 0   | M0 0 A30 20 0 0 0 60 0
            0 1 -1 0 5 5   | M0 0a4 2 0 1 0 8 0      | M5 5 a4 2 90 1 0 0 8
            0 1 1 0 0 0    | M0 0A4 2 30 1 0 1 2     | M0 0 A4 2 60 1 1 2 1
            1 0 1.5 1 0 0  | M0 0A2 2 0 0 1 0 2      | M0 0 A4 1 26.565052 0 1 3 2
            0 0 0 0 1 1    | M0 0A2 2 0 0 1 0 2      | M1 1 A0 0 0 0 1 1 1
            """)
    void transforms(String matrix, String svg, String moved) {
        float[] m = Outline.parse("M" + matrix).coords();
        Affine affine = new Affine(m[0], m[1], m[2], m[3], m[4], m[5]);
        assertThat(Transformer.apply(affine, Outline.parse(svg)).toSvg()).isEqualTo(moved);
    }

    @Test
    void refusesTooManyCommands() {
        assertThatThrownBy(() -> Outline.parse("M0 0" + "z".repeat(Outline.MOST_COMMANDS)))
                .hasMessage("a path can have at most 1048576 commands");
    }
}
