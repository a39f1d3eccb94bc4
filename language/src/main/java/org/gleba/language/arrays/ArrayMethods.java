package org.gleba.language.arrays;

import java.util.List;
import org.gleba.interop.gpu.Copies;
import org.gleba.interop.ir.template.Reducer;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.DTypeValue;
import org.jspecify.annotations.Nullable;

/** The methods of buffers that share a kernel with the expression that they are called on. */
public final class ArrayMethods {
    public static final List<String> NAMES =
            List.of("astype", "sum", "prod", "min", "max", "mean", "argmin", "argmax", "any", "all");

    private ArrayMethods() {}

    public static @Nullable Builtin named(String name) {
        if (name.equals("astype")) {
            return new Builtin(name, "dtype", "A new buffer with the elements cast to another dtype.", arguments -> {
                        ArrayValue self = arguments.self(Operand.class).computed();
                        return self.wrap(Copies.convert(self.buffer(), arguments.dtype(0), self.stream()));
                    })
                    .promising(Conduct.READS);
        }
        Reducer reducer = Reducing.named(name);
        if (reducer == null) {
            return null;
        }
        return new Builtin(name, Reducing.OPTIONS, Reducing.doc(reducer), arguments -> {
                    Operand self = arguments.self(Operand.class);
                    return Reducing.reduce(
                            self.anchor().sharedSite(), reducer, self, arguments.get(0), arguments.get(1));
                })
                .promising(Conduct.READS);
    }

    /** Null leaves the call to the method's own body. */
    static @Nullable Object call(FusionSite site, Operand self, Builtin method, Object[] arguments, String[] names) {
        Reducer reducer = Reducing.named(method.name());
        if (reducer != null) {
            Object[] options = ArrayCalls.inOrder(method.signature(), arguments, names);
            return Reducing.reduce(site, reducer, self, options[0], options[1]);
        }
        if (method.name().equals("astype")
                && ArrayCalls.inOrder(method.signature(), arguments, names)[0] instanceof DTypeValue wanted
                && Casts.isPossible(self.dtype(), wanted.type())) {
            return site.apply(new Operation.Construct(wanted.type()), self);
        }
        return null;
    }
}
