package org.gleba.repl.jupyter;

import java.util.List;

/**
 * A message whose signature has been checked.
 *
 * @param sender the frames that route a reply
 */
record Request(List<byte[]> sender, String type, Fields header, Fields content) {}
