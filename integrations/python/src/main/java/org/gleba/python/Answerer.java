package org.gleba.python;

/** Python's end of the messages that Java starts. */
public interface Answerer {
    byte[] answer(byte[] question);
}
