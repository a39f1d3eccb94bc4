package org.gleba.language.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.gleba.interop.error.ErrorKind;
import org.gleba.language.syntax.Parser;
import org.gleba.language.syntax.SourceError;
import org.gleba.language.syntax.SourceText;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.Stmt;
import org.junit.jupiter.api.Test;

/** Whatever is done to a script, the parser and the kernel compiler give valid IR or an error for the user. */
class MangledSourceTest {
    private static final String SCRIPT = """
        let N = 4
        fn mix ( a , b = 0.5 , f = fn ( v ) => v ) { if a < b { return f ( a ) } ; return a * b }
        fn host ( ) { try { throw "a\\n" } catch e { use m = { k : [ 1 , 0x2 ] } ; with m { m [ 1 : , : : 2 ] } } }
        kernel k ( const B : i32 , x : f32 [ , ] , n : u8 , h : f16x4 [ ] , o : i64 [ ] , z ) {
          struct P { p : f32x3 , t : u16 }
          shared s : i32 [ B , N + 1 ]
          var a : P [ 2 ]
          let [ r , c ] = x . shape
          var i = global_id . x
          var v = f32x3 ( 1 , i , n )
          let w = if n in 0 .. 3 { 1 } else if not ( i > 2 or n == 1 ) { 2 } else { 3 }
          while i < r and o [ i ] != 0 { i += 1 ; if i % n == 2 { break } else { continue } }
          for j in range ( c , 0 , - w ) { a [ j ] . p [ n ] = mix ( x [ i , j ] , b : z ) ** 2 // 3 }
          barrier ( )
          v . y -= dot ( v , normalize ( v ) ) + where ( true , 1e3 , min ( n , 2 ) )
          atomic_add ( s [ 0 , n >> 1 ] , block_sum ( ~ i ) ** n )
          h [ len ( h ) - 1 ] *= f16 ( bitcast ( f32 , i ) )
          print ( "${ i :4d} a" , a [ 0 ] , x . dtype == f32 , warp_shuffle ( n , 1 ) , nil == z )
        }
        """;

    @Test
    void givesOnlyErrorsForTheUser() {
        Snippets.compile(SCRIPT);
        List<String> words = List.of(SCRIPT.split(" +"));
        Random random = new Random(1);
        int compiled = 0;
        int refused = 0;
        for (int round = 0; round < 10_000; round++) {
            String script = mangle(words, random);
            try {
                List<Stmt> statements =
                        Parser.parse(new SourceText("test", script, script)).statements();
                if (!statements.isEmpty() && statements.getLast() instanceof Stmt.Kernel) {
                    Snippets.compile(script);
                    compiled++;
                }
            } catch (SourceError error) {
                Span span = (Span) error.place();
                assertThat(span.end()).isBetween(span.start(), script.length());
                refused += error.kind() == ErrorKind.COMPILE ? 1 : 0;
            } catch (RuntimeException error) {
                throw new AssertionError(script, error);
            }
        }
        assertThat(List.of(compiled, refused)).allMatch(count -> count > 150);
    }

    private static String mangle(List<String> original, Random random) {
        List<String> words = new ArrayList<>(original);
        for (int change = random.nextInt(2); change >= 0; change--) {
            int at = random.nextInt(words.size());
            String other = original.get(random.nextInt(original.size()));
            switch (random.nextInt(8)) {
                case 0 -> words.remove(at);
                case 1 -> words.add(at, other);
                case 2 -> words.add(at, Character.toString(random.nextInt(random.nextBoolean() ? 128 : 0x11000)));
                case 3 -> words.subList(at + 1, words.size()).clear();
                default -> words.set(at, other);
            }
            words.add("");
        }
        return String.join(" ", words);
    }
}
