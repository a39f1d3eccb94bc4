package org.gleba.repl.session;

/**
 * What is known of a value.
 *
 * @param signature one line: how it is called, or what it is
 * @param help the whole text, which starts with the signature where there is one
 */
public record Inspection(String signature, String help) {}
