package org.gleba.stdlib.table;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * What {@code load} was told about a table. Whatever is null is worked out from the file.
 *
 * @param columns names ({@code String}) and positions ({@code Long})
 * @param oneAxis whether the only column is wanted as it is, not as a matrix
 */
public record TableRequest(
        @Nullable List<Object> columns,
        boolean oneAxis,
        @Nullable Scalar dtype,
        @Nullable Character separator,
        @Nullable Character decimal,
        @Nullable Boolean header) {
    List<String> names() {
        List<String> names = new ArrayList<>();
        for (Object column : columns == null ? List.of() : columns) {
            if (column instanceof String name) {
                names.add(name);
            }
        }
        return names;
    }
}
