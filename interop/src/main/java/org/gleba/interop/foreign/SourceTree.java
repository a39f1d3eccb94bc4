package org.gleba.interop.foreign;

import java.util.List;
import java.util.SequencedMap;

/**
 * A module's source and headers, which build wherever they are written out.
 *
 * @param files the texts under relative names, with {@code /} between folders
 * @param include the folders among them that are searched, where "" is the top
 * @param options those of the module that name no file or folder
 */
public record SourceTree(String main, SequencedMap<String, String> files, List<String> include, List<String> options) {}
