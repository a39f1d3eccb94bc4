package org.gleba.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Gleba code that is handed the arrays of JavaScript and Python. */
class GuestArraysTest {
    private static Context context;

    @BeforeAll
    static void start() {
        context = Engines.context().build();
        context.eval("gleba", """
                fn up(a) {
                  let b = buffer(a)
                  return "${b.dtype} ${b.to_list()}"
                }
                fn down(a) { buffer([1, 2], i16).read_into(a) }
                """);
        context.eval("python", "from array import array");
    }

    @AfterAll
    static void stop() {
        context.close();
    }

    private static String outcome(String function, Value array) {
        try {
            return context.eval("gleba", function).execute(array).toString();
        } catch (PolyglotException e) {
            assertThat(e.isInternalError()).isFalse();
            return e.getMessage();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            js     | new Float32Array([1, 2, 3]).subarray(1)                        | f32 [2.0, 3.0]
            js     | new BigUint64Array([7n])                                       | u64 [7]
            js     | new Int16Array(new SharedArrayBuffer(2))                       | i16 [0]
            js     | new (class extends Int16Array {})([4])                         | i16 [4]
            js     | new DataView(new Uint8Array([1, 2, 3]).buffer, 1, 1)           | u8 [2]
            js     | new Uint8Array([1, 2]).buffer                                  | u8 [1, 2]
            js     | [new Int8Array([1]), new Int8Array([2])]                       | i32 [[1], [2]]
            js     | (a => (a.buffer.transfer(), a))(new Int8Array(1))              | 'data' of buffer is detached
            python | b'ab'                                                          | u8 [97, 98]
            python | array('d', [0.5])                                              | f64 [0.5]
            python | array('L', [3])                                                | u64 [3]
            python | memoryview(b'abcde')[1::2]                                     | u8 [98, 100]
            python | memoryview(array('h', [1, 2, 3]))[1:]                          | i16 [2, 3]
            python | memoryview(bytes(4)).cast('h', (2, 1))                         | i16 [[0], [0]]
            python | (lambda m: m.release() or m)(memoryview(b'a'))                 | 'data' of buffer cannot be used
            """)
    void arraysGoUp(String language, String array, String expected) {
        assertThat(outcome("up", context.eval(language, array))).contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            js     | var a = new Int16Array(4); a.subarray(1, 3)       | a.join()       | 0,1,2,0
            js     | var a = new Uint8Array(5); new DataView(a.buffer, 1) | a.join()    | 0,1,0,2,0
            js     | var a = [0, 0]; a                                 | a.join()       | 1,2
            python | a = array('h', [0] * 3); memoryview(a)[1:]        | str(list(a))   | [0, 1, 2]
            python | a = bytearray(4); a                               | str(list(a))   | [1, 0, 2, 0]
            """)
    void arraysComeDown(String language, String array, String show, String expected) {
        context.eval("gleba", "down").execute(context.eval(language, array));
        assertThat(context.eval(language, show).asString()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            js     | new Uint16Array(2)               | holds u16
            js     | new ArrayBuffer(3)               | has 3 bytes
            js     | Object.freeze([0, 0])            | is read-only
            python | bytes(4)                         | is read-only
            python | memoryview(bytearray(8))[::2]    | is not contiguous
            """)
    void unfitTargetsAreNamed(String language, String array, String expected) {
        assertThat(outcome("down", context.eval(language, array))).contains("'array' of read_into " + expected);
    }

    @Test
    void aLongPythonArrayComesBackTheSame() {
        context.getBindings("python")
                .putMember("echo", context.eval("gleba", "fn echo(a, b) { buffer(a).read_into(b) }\necho"));
        assertThat(context.eval("python", """
                source = memoryview(bytes(range(251)) * 2001)[1:]
                target = memoryview(bytearray(len(source) + 1))[1:]
                echo(source, target)
                source.tobytes() == target.tobytes()
                """).asBoolean()).isTrue();
    }

    @Test
    void oneBufferPassesThroughAllHosts() {
        Value shared = context.eval("gleba", "let shared = zeros(3, i32)\nshared");
        long allocations = context.eval("gleba", "context().stats.allocations").asLong();
        Value same = context.eval("js", "b => { b[0] = 1; return b }").execute(shared);
        same = context.eval("python", "def step(b):\n  b[1] = b[0] + 1\n  return b\nstep")
                .execute(same);
        same.setArrayElement(2, same.getArrayElement(1).asInt() + 1);
        assertThat(context.eval("gleba", "str(shared.to_list())").asString()).isEqualTo("[1, 2, 3]");
        assertThat(context.eval("gleba", "context().stats.allocations").asLong())
                .isEqualTo(allocations);
    }
}
