package org.gleba.interop.csource;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A header that a file asks for, or asks about with {@code __has_include}.
 *
 * @param start where its name begins in the file's text, at the quote or bracket
 * @param target null if it is none of the user's files
 */
public record Include(
        String name,
        boolean angled,
        int start,
        int end,
        @Nullable Path target) {}
