package org.gleba.repl.session;

/**
 * Something that could be written at a cursor.
 *
 * @param kind "keyword", "argument", "path", or the type of a value such as "function" or "buffer"
 * @param detail a few words about it, or empty
 */
public record Completion(String text, String kind, String detail) {}
