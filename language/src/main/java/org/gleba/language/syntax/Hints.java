package org.gleba.language.syntax;

import org.jspecify.annotations.Nullable;

/** Advice for those who write another language's syntax. */
final class Hints {
    private Hints() {}

    static @Nullable String forCharacter(int character) {
        return switch (character) {
            case '\'', '`', 0x2018, 0x2019, 0x201C, 0x201D -> "a string goes in plain double quotes";
            case '\\' -> "a statement goes on to the next line inside brackets, or after an operator";
            case '$' -> "${...} works only inside a string";
            default -> null;
        };
    }

    /** For a token that cannot stand where it does. */
    static @Nullable String forToken(Token token) {
        if (token.kind() != Token.Kind.SYMBOL && !token.isWord()) {
            return null;
        }
        return switch (token.text()) {
            case "&&" -> "write 'and'";
            case "||" -> "write 'or'";
            case "!" -> "write 'not'";
            case "//", "/*" -> "a comment starts with #";
            case "?", "if" -> "to choose a value, write: if c { a } else { b }";
            case "->" -> "a function's result has no declared type, and a short body follows =>";
            case "=" -> "compare with ==, and name an argument with a colon: f(by: 2)";
            case "is" -> "compare with == or !=";
            case "elif" -> "write 'else if'";
            case "except" -> "write: catch e { ... }";
            case ".." -> "a range needs both ends, and a subscript has no '...': write ':' for each axis";
            case "for" -> "there are no comprehensions: use a for loop";
            default -> null;
        };
    }

    /** For a token that cannot follow the one before it. */
    static @Nullable String forPair(Token previous, Token token) {
        if (previous.isName("f") && token.kind() == Token.Kind.STRING) {
            return "any string interpolates: \"n = ${n}\"";
        } else if (previous.isName("lambda")) {
            return "a function is written: fn(x) => x * 2";
        } else if (previous.is("<<") && token.is("<")) {
            return "a launch is a call: k(x, grid: 4, block: 256)";
        }
        return forToken(token);
    }

    /** For a statement that starts with this name and then goes wrong. */
    static @Nullable String forFirstWord(String word) {
        return switch (word) {
            case "def", "function", "func", "void", "lambda" -> "a function is written: fn name(a, b) { ... }";
            case "__global__", "__kernel" -> "a kernel is written: kernel name(x: f32[]) { ... }";
            case "elif" -> "write 'else if'";
            case "except" -> "write: catch e { ... }";
            case "raise" -> "write 'throw'";
            case "from" -> "write: import \"file.gleba\" as name";
            case "class" -> "there are no classes: use a map, or a struct";
            case "const", "int", "float", "double", "auto", "val" -> "declare a name with 'let' or 'var'";
            case "print", "assert" -> "a call needs parentheses: " + word + "(...)";
            case "shared" -> "a shared array is written: shared name: f32[64]";
            default -> null;
        };
    }
}
