package org.gleba.interop.csource;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A module's source, or one of the user's headers.
 *
 * @param path null for source that a script holds
 */
public record SourceFile(@Nullable Path path, String text, List<Include> includes) {}
