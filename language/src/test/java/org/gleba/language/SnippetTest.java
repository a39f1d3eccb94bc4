package org.gleba.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.graalvm.polyglot.management.ExecutionListener;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares each snippet's output with its {@code .out} file. What it printed is kept under {@code target/snippets}. */
class SnippetTest {
    @ParameterizedTest
    @MethodSource("org.gleba.language.Snippets#all")
    void printsWhatIsExpected(Path snippet) throws IOException {
        Path expected = Snippets.expected(snippet);
        Path actual = Path.of("target/snippets").resolve(Snippets.FOLDER.relativize(expected));
        Files.createDirectories(actual.getParent());
        Files.writeString(actual, Snippets.run(snippet));
        assertThat(actual).hasSameTextualContentAs(expected);
    }

    @ParameterizedTest
    @MethodSource("org.gleba.language.Snippets#all")
    void printsTheSameUnderAnInstrument(Path snippet) throws IOException {
        AtomicLong events = new AtomicLong();
        String printed = Snippets.run(
                snippet,
                engine -> ExecutionListener.newBuilder()
                        .roots(true)
                        .statements(true)
                        .expressions(true)
                        .onEnter(_ -> events.incrementAndGet())
                        .attach(engine));
        assertThat(printed).isEqualTo(Files.readString(Snippets.expected(snippet)));
        assertThat(events).hasPositiveValue();
    }
}
