package org.gleba.language.builtins;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.VectorType;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.values.DTypeValue;
import org.jspecify.annotations.Nullable;

/** The scalar and vector dtypes. */
public final class DTypeNames implements BuiltinPart {
    @Override
    public List<String> names() {
        List<String> names = new ArrayList<>();
        for (Scalar scalar : Scalar.values()) {
            names.add(scalar.toString());
            for (int lanes : scalar == Scalar.BOOL ? List.<Integer>of() : VectorType.LANE_COUNTS) {
                names.add(scalar + "x" + lanes);
            }
        }
        return names;
    }

    @Override
    public @Nullable Object make(String name) {
        for (Scalar scalar : Scalar.values()) {
            String element = scalar.toString();
            if (name.equals(element)) {
                return new DTypeValue(scalar);
            }
            if (scalar != Scalar.BOOL && name.startsWith(element)) {
                for (int lanes : VectorType.LANE_COUNTS) {
                    if (name.equals(element + "x" + lanes)) {
                        return new DTypeValue(new VectorType(scalar, lanes));
                    }
                }
            }
        }
        return null;
    }
}
