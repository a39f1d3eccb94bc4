package org.gleba.repl.session;

import java.util.List;

/** Each item would replace the characters from {@code start} up to {@code end}. */
public record Completions(int start, int end, List<Completion> items) {}
