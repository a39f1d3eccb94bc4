package org.gleba.interop.backend;

import java.util.SequencedMap;

/** What a driver knows about a compiled kernel. */
public interface KernelFacts {
    /** Under snake_case names: longs, booleans and strings. */
    SequencedMap<String, Object> attributes();
}
