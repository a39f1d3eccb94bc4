package org.gleba.interop.csource;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class LexerTest {
    private static List<String> texts(String source) {
        return Lexer.tokens(source).stream().map(Token::text).toList();
    }

    @Test
    void literalsHideCommentsAndBraces() {
        assertEquals(
                List.of("\"/*\\\"\"", "'}'", "u8R\"x()\" {\n)x\"", "1'000", "1e-3f"),
                texts("\"/*\\\"\" '}' /* { */ u8R\"x()\" {\n)x\" 1'000 1e-3f // }"));
    }

    @Test
    void splicesJoinTokensAndComments() {
        assertEquals(List.of("name", "<<<", "end"), texts("na\\\nme <\\\r\n<< // a \\\n b\nend"));
    }

    @Test
    void aDirectiveEndsWithItsLogicalLine() {
        List<Token> tokens = Lexer.tokens("#define A \\\n 1 /* \n */ 2\nx");
        assertEquals(5, Lexer.lineEnd(tokens, 0));
        assertEquals(4, tokens.getLast().line());
    }

    @Test
    void anOpenQuoteEndsWithItsLine() {
        assertEquals(List.of("isn", "'t {", "x"), texts("isn't {\nx"));
    }
}
