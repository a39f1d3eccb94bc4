package org.gleba.language.syntax;

/** A half-open range of characters in a script. */
public record Span(SourceText source, int start, int end) {
    public Span to(Span last) {
        return new Span(source, start, last.end);
    }

    public String text() {
        return source.text().substring(start, end);
    }
}
