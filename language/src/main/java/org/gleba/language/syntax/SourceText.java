package org.gleba.language.syntax;

/** The text of one script. Two are equal only if they are the same object. */
public final class SourceText {
    private final String name;
    private final String text;
    private final Object origin;
    private final boolean hidden;

    /** {@code origin} is whatever the caller needs to find its own notion of this source again. */
    public SourceText(String name, String text, Object origin) {
        this(name, text, origin, false);
    }

    public SourceText(String name, String text, Object origin, boolean hidden) {
        this.hidden = hidden;
        this.name = name;
        this.text = text;
        this.origin = origin;
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    /** Whether it is Gleba's own code, whose errors belong to the script that called it. */
    public boolean isHidden() {
        return hidden;
    }

    public Object origin() {
        return origin;
    }
}
