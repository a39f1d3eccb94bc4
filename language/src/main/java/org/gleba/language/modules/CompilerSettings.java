package org.gleba.language.modules;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.regex.Pattern;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.VectorType;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.BigInt;
import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Strings;
import org.jspecify.annotations.Nullable;

/** Turns a script's values into what a C compiler is told. Each stays one word or one macro, whatever it holds. */
final class CompilerSettings {
    private static final Pattern MACRO = Pattern.compile("[A-Za-z_]\\w*(\\([\\w, .]*\\))?");

    private CompilerSettings() {}

    static SequencedMap<String, String> defines(Arguments arguments, int position, ModuleFormat format) {
        SequencedMap<String, String> defines = new LinkedHashMap<>();
        for (MapValue.Entry entry : entries(arguments, position)) {
            if (!(entry.key() instanceof String name) || !MACRO.matcher(name).matches()) {
                throw arguments.wrongValue(
                        position, "has the key " + Printer.brief(entry.key()) + ", which is no name in C");
            }
            String text = macroText(Strings.flatten(entry.value()), format);
            if (text == null) {
                throw new GlebaError(
                        ErrorKind.TYPE,
                        "cannot define " + name + " as " + Printer.brief(entry.value()),
                        "a macro is a finite number, a bool, a scalar or vector dtype, a string of C, or nil for empty");
            }
            if (!isOneLine(text) || text.stripTrailing().endsWith("\\")) {
                throw arguments.wrongValue(position, "must define " + name + " on one line");
            }
            defines.put(name, text);
        }
        return defines;
    }

    private static @Nullable String macroText(Object value, ModuleFormat format) {
        return switch (value) {
            case String text -> text;
            case Boolean flag -> flag ? "1" : "0";
            case Long _, BigInt _ -> Printer.str(value);
            case Double real -> Double.isFinite(real) ? Printer.str(real) : null;
            case Nil _ -> "";
            case DTypeValue dtype when format == ModuleFormat.GLSL -> shaderName(dtype.type());
            case DTypeValue dtype -> typeName(dtype.type(), format == ModuleFormat.CUDA);
            default -> null;
        };
    }

    private static @Nullable String typeName(DType type, boolean cuda) {
        if (type instanceof VectorType vector) {
            return shortName(vector.element(), cuda) + vector.lanes();
        }
        if (!(type instanceof Scalar scalar)) {
            return null;
        }
        if (!cuda || !scalar.isInteger()) {
            return shortName(scalar, cuda);
        }
        String signed = scalar.size() == Long.BYTES
                ? "long long"
                : shortName(scalar.unsigned(), true).substring(1);
        return (scalar.isSigned() ? scalar == Scalar.I8 ? "signed " : "" : "unsigned ") + signed;
    }

    private static @Nullable String shaderName(DType type) {
        if (type instanceof VectorType vector) {
            String prefix = switch (vector.element()) {
                case F32 -> "";
                case BOOL, I32, U32, F64 -> shortName(vector.element(), false).substring(0, 1);
                default -> vector.element().toString();
            };
            return prefix + "vec" + vector.lanes();
        }
        return type instanceof Scalar scalar && scalar != Scalar.BF16 ? shaderScalar(scalar) : null;
    }

    private static String shaderScalar(Scalar scalar) {
        String sized = (scalar.isFloat() ? "float" : scalar.isSigned() ? "int" : "uint") + scalar.width() + "_t";
        return switch (scalar) {
            case BOOL, I32, U32, F32, F64 -> shortName(scalar, false);
            default -> sized;
        };
    }

    /** As the names of vectors start. */
    private static String shortName(Scalar scalar, boolean cuda) {
        return switch (scalar) {
            case BOOL -> "bool";
            case I8 -> "char";
            case U8 -> "uchar";
            case I16 -> "short";
            case U16 -> "ushort";
            case I32 -> "int";
            case U32 -> "uint";
            case I64 -> cuda ? "longlong" : "long";
            case U64 -> cuda ? "ulonglong" : "ulong";
            case F16 -> cuda ? "__half" : "half";
            case BF16 -> "__nv_bfloat16";
            case F32 -> "float";
            case F64 -> "double";
        };
    }

    /** A list of strings, or one. */
    static List<String> strings(Arguments arguments, int position) {
        if (!arguments.has(position)) {
            return List.of();
        }
        Object given = arguments.plain(position);
        List<String> strings = new ArrayList<>();
        for (Object item : given instanceof ListValue list ? list.toArray() : new Object[] {given}) {
            if (!(Strings.flatten(item) instanceof String text)) {
                throw arguments.wrongType(position, "a list of strings");
            }
            if (!isOneLine(text)) {
                throw arguments.wrongValue(position, "has an item of more than one line");
            }
            strings.add(text);
        }
        return strings;
    }

    static SequencedMap<String, Object> jit(Arguments arguments, int position) {
        SequencedMap<String, Object> options = new LinkedHashMap<>();
        for (MapValue.Entry entry : entries(arguments, position)) {
            if (!(entry.key() instanceof String name)
                    || !(entry.value() instanceof Long || entry.value() instanceof Boolean)) {
                throw arguments.wrongType(position, "a map from names to ints and bools");
            }
            options.put(name, entry.value());
        }
        return options;
    }

    private static List<MapValue.Entry> entries(Arguments arguments, int position) {
        return arguments.has(position)
                ? arguments.as(position, MapValue.class, "a map").entries()
                : List.of();
    }

    private static boolean isOneLine(String text) {
        return text.indexOf('\n') < 0 && text.indexOf('\r') < 0 && text.indexOf('\0') < 0;
    }
}
