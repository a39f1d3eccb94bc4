package org.gleba.repl.jupyter;

/** What is wrong with something that a front end sent. */
final class BadMessage extends RuntimeException {
    BadMessage(String sentence) {
        super(sentence, null, false, false);
    }
}
