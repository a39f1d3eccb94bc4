package org.gleba.interop.cuda.code;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.foreign.ForeignParameter;
import org.gleba.interop.foreign.ForeignType;

/**
 * A kernel of a module.
 *
 * @param name as a user writes it
 * @param overload its parameters' types in brackets, or else empty
 * @param types as {@link TypeText} reads them; empty if the compiler has not told them
 * @param parameterNames each empty where there is none, as is the list where none is known
 */
public record KernelEntry(String name, String overload, KernelCode code, String types, List<String> parameterNames) {
    /** A kernel that comes with no source. */
    public static KernelEntry of(KernelCode code) {
        CppName name = CppName.of(code.symbol());
        return new KernelEntry(name.name(), name.overload(), code, "", List.of());
    }

    public KernelEntry described(String text, List<String> names) {
        return new KernelEntry(name, overload, code, text, names);
    }

    /** Where a type does not have the size that the code expects, the size is all that is believed. */
    public List<ForeignParameter> parameters(List<Integer> sizes) {
        List<ForeignType> told =
                types.isEmpty() ? CppName.of(code.symbol()).parameterTypes() : TypeText.parameters(types);
        List<ForeignParameter> parameters = new ArrayList<>();
        for (int i = 0; i < sizes.size(); i++) {
            ForeignType type = new ForeignType.Bytes(sizes.get(i));
            if (told != null && told.size() == sizes.size() && fits(told.get(i), sizes.get(i))) {
                type = told.get(i);
            }
            boolean named = parameterNames.size() == sizes.size()
                    && !parameterNames.get(i).isEmpty();
            parameters.add(new ForeignParameter(named ? parameterNames.get(i) : null, type));
        }
        return List.copyOf(parameters);
    }

    private static boolean fits(ForeignType type, int size) {
        return switch (type) {
            case ForeignType.Value value -> value.layout().size() == size;
            case ForeignType.Bytes _ -> false;
            case ForeignType.Unsupported _ -> true;
            default -> size == Long.BYTES;
        };
    }
}
