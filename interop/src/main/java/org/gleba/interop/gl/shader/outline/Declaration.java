package org.gleba.interop.gl.shader.outline;

import java.util.List;
import java.util.Map;

/**
 * A global variable of a shader, a block, or a member of a struct or block.
 *
 * @param qualifiers each word, and each name within {@code layout(...)}, with its expression or ""
 * @param members those of its struct or block; empty for a built-in type
 * @param name "" for a block with no instance name
 * @param lengths an expression for each axis of an array, outermost first; "" where none is written
 */
public record Declaration(
        Map<String, String> qualifiers,
        String type,
        List<Declaration> members,
        boolean block,
        String name,
        List<String> lengths,
        boolean initialised) {
    public boolean is(String qualifier) {
        return qualifiers.containsKey(qualifier);
    }

    /** One element of its array. */
    public Declaration element() {
        return withLengths(List.of());
    }

    public Declaration withLengths(List<String> others) {
        return new Declaration(qualifiers, type, members, block, name, others, initialised);
    }
}
