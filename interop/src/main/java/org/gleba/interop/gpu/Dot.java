package org.gleba.interop.gpu;

/** Writes a directed graph in Graphviz's DOT language. */
final class Dot {
    private final StringBuilder text = new StringBuilder();

    Dot(String name) {
        text.append("digraph ").append(quoted(name)).append(" {\n  node [shape=box];\n");
    }

    /** The label is plain text, and may have several lines. */
    void node(int id, String label) {
        text.append("  n").append(id).append(" [label=").append(quoted(label)).append("];\n");
    }

    void edge(int from, int to) {
        text.append("  n").append(from).append(" -> n").append(to).append(";\n");
    }

    String text() {
        return text + "}\n";
    }

    /** Graphviz reads escapes and HTML's entities in a label. */
    private static String quoted(String label) {
        String escaped = label.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("&", "&amp;")
                .replace("\n", "\\n");
        return '"' + escaped + '"';
    }
}
