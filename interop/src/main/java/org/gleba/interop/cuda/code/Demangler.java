package org.gleba.interop.cuda.code;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.cuda.code.CppType.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Reads the part of the Itanium C++ ABI's mangling that kernels and variables use. Anything else, such as an
 * expression, makes it give up with an {@code IllegalArgumentException}, which {@link #read} turns into less knowledge.
 */
final class Demangler {
    private static final int MAX_DEPTH = 100;
    private static final String BUILT_IN_CODES = "vwbcahstijlmxynofde";
    private static final List<String> BUILT_INS = List.of(
            "void",
            "wchar_t",
            "bool",
            "char",
            "signed char",
            "unsigned char",
            "short",
            "unsigned short",
            "int",
            "unsigned int",
            "long",
            "unsigned long",
            "long long",
            "unsigned long long",
            "__int128",
            "unsigned __int128",
            "float",
            "double",
            "long double");

    private final String symbol;
    private final List<CppType> substitutions = new ArrayList<>();
    private int at = 2;
    private int depth;

    /** The arguments that ended the last name, if any did. */
    private @Nullable List<CppType> lastArguments;

    private List<CppType> templateArguments = List.of();

    /** Which member of a pack the expansion that is being read stands for, or -1; and how many there are. */
    private int packIndex = -1;

    private int packSize;

    Demangler(String symbol) {
        this.symbol = symbol;
    }

    CppName read() {
        String name = symbol;
        try {
            name = name(false);
            if (at == symbol.length()) {
                return new CppName(name, null);
            }
            if (lastArguments != null) {
                templateArguments = lastArguments;
                type();
            }
            List<CppType> parameters = parameters();
            return new CppName(name, CppType.pack(parameters).parts());
        } catch (IllegalArgumentException _) {
            return new CppName(name, null);
        }
    }

    private List<CppType> parameters() {
        List<CppType> parameters = new ArrayList<>();
        while (at < symbol.length() && peek() != 'E') {
            CppType type = type();
            if (type.kind() == Kind.PACK) {
                parameters.addAll(type.parts());
            } else if (!type.spelling().equals("void")) {
                parameters.add(type);
            }
            require(parameters.size() <= Short.MAX_VALUE);
        }
        return parameters;
    }

    /** Every prefix of a name can be substituted later, and so can the whole name of a type. */
    private String name(boolean ofType) {
        boolean nested = accept("N");
        String name = accept("St") ? "std" : "";
        List<CppType> arguments = null;
        boolean more = true;
        while (more) {
            boolean substituted = peek() == 'S';
            if (accept("I")) {
                arguments = arguments();
                name += "<" + CppType.list(arguments) + ">";
            } else {
                arguments = null;
                String part = substituted
                        ? substitution().spelling()
                        : accept("T") ? parameter().spelling() : identifier();
                name = name.isEmpty() || part.isEmpty() ? name + part : name + "::" + part;
            }
            more = nested ? !accept("E") : arguments == null && peek() == 'I';
            CppType prefix = CppType.of(Kind.NAMED, Handles.restore(name));
            if (!substituted && (more || ofType)) {
                substitutions.add(prefix);
            }
        }
        lastArguments = arguments;
        return Handles.restore(name);
    }

    /** Empty for the namespaces that nobody writes. */
    private String identifier() {
        accept("L");
        int length = number(10);
        require(length > 0 && length <= symbol.length() - at);
        String identifier = symbol.substring(at, at + length);
        at += length;
        return identifier.startsWith("_GLOBAL__N") || identifier.startsWith("_INTERNAL_") ? "" : identifier;
    }

    private List<CppType> arguments() {
        require(++depth < MAX_DEPTH);
        List<CppType> arguments = new ArrayList<>();
        while (!accept("E")) {
            arguments.add(accept("J") ? CppType.pack(arguments()) : accept("L") ? literal() : type());
        }
        depth--;
        return arguments;
    }

    private CppType literal() {
        CppType type = type();
        int end = symbol.indexOf('E', at);
        require(end > at);
        String value = symbol.substring(at, end).replace('n', '-');
        at = end + 1;
        if (type.spelling().equals("bool")) {
            value = String.valueOf(!value.equals("0"));
        }
        return CppType.of(Kind.NAMED, type.kind() == Kind.BUILT_IN ? value : "(" + type.spelling() + ")" + value);
    }

    private CppType type() {
        require(++depth < MAX_DEPTH);
        CppType type = unguardedType();
        depth--;
        return type;
    }

    private CppType unguardedType() {
        char code = peek();
        int builtIn = BUILT_IN_CODES.indexOf(code);
        if (builtIn >= 0) {
            at++;
            return CppType.of(Kind.BUILT_IN, BUILT_INS.get(builtIn));
        }
        if (accept("Dn")) {
            return CppType.of(Kind.BUILT_IN, "decltype(nullptr)");
        }
        if (code == 'S' && !symbol.startsWith("St", at)) {
            int start = at;
            CppType known = substitution();
            if (peek() != 'I') {
                return member(known);
            }
            at = start;
        }
        if (code == 'N' || code == 'S' || Character.isDigit(code)) {
            return CppType.of(Kind.NAMED, name(true));
        }
        CppType type = compound(code);
        substitutions.add(type);
        return code == 'T' ? member(type) : type;
    }

    private CppType compound(char code) {
        if (code == 'r' || code == 'V' || code == 'K') {
            accept("r");
            boolean isVolatile = accept("V");
            boolean isConst = accept("K");
            CppType type = isVolatile ? type().qualified("volatile") : type();
            return isConst ? type.qualified("const") : type;
        }
        at++;
        return switch (code) {
            case 'P' -> type().indirect(Kind.POINTER, "*");
            case 'R' -> type().indirect(Kind.REFERENCE, "&");
            case 'O' -> type().indirect(Kind.REFERENCE, "&&");
            case 'T' -> parameter();
            case 'A' -> array();
            case 'F' -> function();
            default -> {
                require(code == 'D' && accept("p"));
                yield expansion();
            }
        };
    }

    private CppType array() {
        String length = peek() == '_' ? "" : accept("T") ? parameter().spelling() : String.valueOf(number(10));
        require(accept("_"));
        return type().array(length);
    }

    private CppType function() {
        accept("Y");
        CppType result = type();
        String parameters = CppType.list(parameters());
        require(accept("E"));
        return new CppType(Kind.FUNCTION, result.spelling(), "(" + parameters + ")", false, List.of());
    }

    /** Reads the pattern once for each member of its pack. */
    private CppType expansion() {
        require(packIndex < 0);
        int start = at;
        int known = substitutions.size();
        List<CppType> members = new ArrayList<>();
        packSize = 0;
        for (packIndex = 0; packIndex == 0 || packIndex < packSize; packIndex++) {
            at = start;
            substitutions.subList(known, substitutions.size()).clear();
            members.add(type());
        }
        packIndex = -1;
        return CppType.pack(members.subList(0, packSize));
    }

    private CppType member(CppType type) {
        if (type.kind() != Kind.PACK || packIndex < 0) {
            return type;
        }
        packSize = type.parts().size();
        return packIndex < packSize ? type.parts().get(packIndex) : type;
    }

    private CppType parameter() {
        return indexed(templateArguments, 10);
    }

    private CppType substitution() {
        at++;
        return indexed(substitutions, Character.MAX_RADIX);
    }

    private CppType indexed(List<CppType> table, int radix) {
        int index = peek() == '_' ? 0 : number(radix) + 1;
        require(accept("_") && index < table.size());
        return table.get(index);
    }

    private int number(int radix) {
        int start = at;
        while (Character.digit(peek(), radix) >= 0 && !Character.isLowerCase(peek())) {
            at++;
        }
        int number = Integer.parseInt(symbol, start, at, radix);
        require(number < Integer.MAX_VALUE);
        return number;
    }

    private char peek() {
        return at < symbol.length() ? symbol.charAt(at) : '\0';
    }

    private boolean accept(String text) {
        boolean found = symbol.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }

    private static void require(boolean understood) {
        if (!understood) {
            throw new IllegalArgumentException("the name is not understood");
        }
    }
}
