package org.gleba.interop.cuda.code;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.foreign.ForeignType;
import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/** What a symbol says of its kernel or variable. */
public final class CppName {
    private final String name;
    private final @Nullable List<CppType> parameters;

    CppName(String name, @Nullable List<CppType> parameters) {
        this.name = name;
        this.parameters = parameters;
    }

    public static CppName of(String symbol) {
        return symbol.startsWith("_Z") ? new Demangler(symbol).read() : new CppName(symbol, null);
    }

    /** The symbol of a variable in a namespace, or the name itself outside any. */
    public static String mangleVariable(String name) {
        if (!name.contains("::")) {
            return name;
        }
        StringBuilder symbol = new StringBuilder("_ZN");
        for (String part : name.split("::", -1)) {
            symbol.append(part.length()).append(part);
        }
        return symbol.append('E').toString();
    }

    /** With its namespaces and template arguments; the symbol itself if that is not mangled, or not understood. */
    public String name() {
        return name;
    }

    /** The parameters' types in brackets, which tell overloads apart; empty if they are not known. */
    public String overload() {
        return parameters == null ? "" : "(" + CppType.list(parameters) + ")";
    }

    /** Null if they are not known. A struct's size is not in a name, so one that is passed by value has no bytes. */
    @Nullable
    List<ForeignType> parameterTypes() {
        if (parameters == null) {
            return null;
        }
        List<ForeignType> types = new ArrayList<>();
        for (CppType parameter : parameters) {
            types.add(typeOf(parameter));
        }
        return types;
    }

    private static ForeignType typeOf(CppType type) {
        if (type.kind() == CppType.Kind.REFERENCE) {
            return new ForeignType.Unsupported(type.spelling());
        }
        if (type.kind() == CppType.Kind.POINTER) {
            return new ForeignType.Pointer(
                    layoutOf(type.target()), type.target().isConst(), false);
        }
        CLayout layout = layoutOf(type);
        return layout == null ? new ForeignType.Bytes(0) : new ForeignType.Value(layout);
    }

    private static @Nullable CLayout layoutOf(CppType type) {
        return switch (type.kind()) {
            case POINTER -> CLayout.of(Scalar.U64);
            case ARRAY -> layoutOf(type.target());
            case BUILT_IN, NAMED ->
                CudaTypes.named(type.left().replace("const ", "").replace("volatile ", ""));
            case REFERENCE, FUNCTION, PACK -> null;
        };
    }
}
