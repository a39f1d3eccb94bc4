package org.gleba.language.arrays;

import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.interop.gpu.Copies;
import org.gleba.language.values.DTypeValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods of buffers that share a kernel with the expression that they are called on. */
public final class ArrayMethods {
    public static final List<String> NAMES =
            List.of("astype");

    private ArrayMethods() {}

    public static @Nullable Builtin named(String name) {
        if (name.equals("astype")) {
            return new Builtin(name, "dtype", "A new buffer with the elements cast to another dtype.", arguments -> {
                        ArrayValue self = arguments.self(Operand.class).computed();
                        return self.wrap(Copies.convert(self.buffer(), arguments.dtype(0), self.stream()));
                    })
                    .promising(Conduct.READS);
        }
        return null;
    }

    /** Null leaves the call to the method's own body. */
    static @Nullable Object call(FusionSite site, Operand self, Builtin method, Object[] arguments, String[] names) {
        if (method.name().equals("astype")
                && ArrayCalls.inOrder(method.signature(), arguments, names)[0] instanceof DTypeValue wanted
                && Casts.isPossible(self.dtype(), wanted.type())) {
            return site.apply(new Operation.Construct(wanted.type()), self);
        }
        return null;
    }
}
