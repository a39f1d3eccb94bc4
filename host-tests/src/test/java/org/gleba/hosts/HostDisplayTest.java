package org.gleba.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.Test;

class HostDisplayTest {
    @Test
    void aHostsListsAndMapsAreTablesAndLines() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Context context = Engines.context().out(out).build()) {
            context.eval("gleba", "install_js()");
            context.eval("js", """
                    gleba.show([{a: 1, b: 2}]);
                    gleba.show({c: [3], d: [4]});
                    gleba.plot([1, 2], {up: [5, 6]});
                    gleba.plot([7, 8], {title: "t"});""");
        }
        assertThat(out.toString(UTF_8).lines())
                .containsExactly(
                        "a  b",
                        "1  2",
                        "c  d",
                        "3  4",
                        "<plot: up, 2 points from 5 to 6>",
                        "<plot \"t\": 2 points from 7 to 8>");
    }
}
