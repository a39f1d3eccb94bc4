package org.gleba.interop.csource;

import java.util.List;
import org.jspecify.annotations.Nullable;
import java.nio.file.Path;

/**
 * A module's source, or one of the user's headers.
 *
 * @param path null for source that a script holds
 */
public record SourceFile(@Nullable Path path, String text, List<Include> includes) {}
