package org.gleba.language.runtime;

/**
 * The options {@code gleba.Device} and {@code gleba.Check}.
 *
 * @param device empty if it is not set
 */
public record DeviceOptions(String device, boolean check) {}
