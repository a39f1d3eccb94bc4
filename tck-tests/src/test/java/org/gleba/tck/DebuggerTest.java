package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gleba.tck.Debugged.eval;
import static org.gleba.tck.Debugged.frames;
import static org.gleba.tck.Debugged.scopes;

import com.oracle.truffle.api.debug.Breakpoint;
import com.oracle.truffle.api.debug.DebugException;
import com.oracle.truffle.api.debug.DebugScope;
import com.oracle.truffle.api.debug.DebugStackFrame;
import com.oracle.truffle.api.debug.DebugValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DebuggerTest {
    @TempDir
    Path folder;

    @Test
    void stepsOverIntoAndOutButNotIntoTheLibrary() throws IOException {
        try (Debugged script = new Debugged(folder, """
                fn twice(x) {
                  let y = x * 2
                  return y
                }
                var n = twice(1)
                while n < 3 {
                  n = twice(n)
                }
                let sorted = buffer([2, 1], i32).sort()
                print(n)
                """)) {
            script.breakAt(5);
            script.expect(5, event -> event.prepareStepInto(1));
            script.expect(2, event -> {
                assertThat(frames(event))
                        .map(frame ->
                                frame.getName() + ":" + frame.getSourceSection().getStartLine())
                        .containsExactly("twice:2", "<top level>:5");
                event.prepareStepOut(1);
            });
            script.expect(5, event -> {
                assertThat(event.getReturnValue().toDisplayString()).isEqualTo("2");
                event.prepareStepOver(1);
            });
            script.expect(6, event -> event.prepareStepOver(1));
            script.expect(7, event -> event.prepareStepOver(1));
            script.expect(6, event -> event.prepareStepOver(1));
            script.expect(9, event -> event.prepareStepInto(1));
            script.expect(10, event -> {});
            assertThat(script.run()).isEqualTo("4\n");
        }
    }

    @Test
    void showsVariablesByBlock() throws IOException {
        try (Debugged script = new Debugged(folder, """
                let x = "top"
                fn outer(a) {
                  var count = 1.5
                  fn inner(b) {
                    let x = [count]
                    if b {
                      let x = nil
                      let later = a
                    }
                    let last = 0
                  }
                  inner(true)
                }
                outer(7)
                """)) {
            script.breakAt(8);
            script.expect(8, event -> {
                String top = "top level: x=top outer=<fn outer>";
                assertThat(scopes(event.getTopStackFrame()))
                        .containsExactly("block: x=nil", "inner: b=true x=[1.5]", "captured: count=1.5 a=7", top);
                assertThat(scopes(frames(event).get(1))).containsExactly("outer: a=7 count=1.5 inner=<fn inner>", top);
                assertThat(event.getTopStackFrame().getScope().getParent().isFunctionScope())
                        .isTrue();
                assertThat(eval(event, "[x, b, a + count]")).isEqualTo("[nil, true, 8.5]");
                assertThat(frames(event).get(1).eval("x + str(a)").asString()).isEqualTo("top7");
                assertThat(event.getTopStackFrame().eval("a").getMetaObject().getMetaSimpleName())
                        .isEqualTo("int");
                assertThatThrownBy(() -> eval(event, "later")).hasMessageContaining("'later' is not defined");
                assertThatThrownBy(() -> eval(event, "1 +")).isInstanceOf(DebugException.class);
            });
            script.run();
        }
    }

    @Test
    void changesVariablesButNotFixedNames() throws IOException {
        try (Debugged script = new Debugged(folder, """
                var total = 1
                fn f(p) {
                  let fixed = 2
                  var plain = 3
                  var kept = 4
                  let get = fn() { return kept }
                  print(total, p, fixed, plain, get())
                }
                f(0)
                """)) {
            script.breakAt(7);
            script.expect(7, event -> {
                DebugStackFrame frame = event.getTopStackFrame();
                DebugScope scope = frame.getScope();
                scope.getDeclaredValue("p").set(frame.eval("\"text\""));
                scope.getParent().getDeclaredValue("total").set(frame.eval("10"));
                frame.eval("plain += 0.5; kept *= 10");
                assertThat(scope.getDeclaredValue("fixed").isWritable()).isFalse();
                assertThatThrownBy(() -> frame.eval("fixed = 1")).hasMessageContaining("is fixed");
            });
            assertThat(script.run()).isEqualTo("10 text 2 3.5 40\n");
        }
    }

    @Test
    void breaksOnAConditionInAnImportedFile() throws IOException {
        Path library = Files.writeString(folder.toRealPath().resolve("lib.gleba"), """
                let base = 100
                fn add_up(n) {
                  var sum = 0
                  for i in 0..n {
                    sum += i
                  }
                  return sum
                }
                """);
        try (Debugged script = new Debugged(folder, "import \"lib.gleba\" as lib\nprint(lib.add_up(9))")) {
            script.breakAt(library, 5).setCondition("i + base == 104");
            script.expect(
                    5,
                    event -> assertThat(scopes(event.getTopStackFrame()))
                            .containsExactly(
                                    "block: i=4", "add_up: n=9 sum=6", "top level: base=100 add_up=<fn add_up>"));
            assertThat(script.run()).isEqualTo("36\n");
        }
    }

    @Test
    void tellsCaughtErrorsFromUncaughtOnes() throws IOException {
        try (Debugged script = new Debugged(folder, """
                fn at(i) {
                  return [1][i]
                }
                try { at(1) } catch e {}
                try { at(2) } finally {}
                """)) {
            script.session.install(Breakpoint.newExceptionBuilder(false, true).build());
            script.expect(2, event -> {
                assertThat(event.getException().getMessage()).contains("index 2");
                assertThat(eval(event, "i")).isEqualTo("2");
            });
            assertThatThrownBy(script::run).hasMessageContaining("index 2");
        }
    }

    @Test
    void aBufferThatWasSeenOutlivesItsVariable() throws IOException {
        try (Debugged script = new Debugged(folder, """
                fn f(a) {
                  let b = a + 1
                  return a * 3
                }
                f(buffer([1, 2], i32))
                print()
                """)) {
            List<DebugValue> seen = new ArrayList<>();
            script.breakAt(3);
            script.expect(3, event -> {
                seen.add(event.getTopStackFrame().eval("b"));
                event.prepareStepOut(1);
            });
            script.expect(5, event -> {
                seen.add(event.getReturnValue());
                assertThat(seen.getLast().toDisplayString()).startsWith("<buffer i32[2]");
                event.prepareStepOver(1);
            });
            script.expect(6, event -> {
                assertThat(items(seen.getFirst())).isEqualTo("[2, 3]");
                assertThat(items(seen.getLast())).isEqualTo("[3, 6]");
            });
            script.run();
        }
    }

    private static String items(DebugValue buffer) {
        return buffer.getProperty("to_list").execute().toDisplayString();
    }

    @Test
    void aPendingFaultIsLeftForTheScript() throws IOException {
        try (Debugged script = new Debugged(folder, """
                kernel fill(a: i32[]) { a[global_id.x] = 1 }
                let a = zeros(2, i32)
                fill(a, threads: 3)
                try { print(a[0]) } catch e { print(e.kind) }
                print(a[0])
                """)) {
            script.breakAt(4);
            script.expect(4, event -> {
                assertThat(scopes(event.getTopStackFrame()).getFirst()).contains("a=<buffer i32[2]");
                for (String code : List.of("a[0]", "str(a)", "print(a.sum())", "a.context.sync()")) {
                    assertThatThrownBy(() -> eval(event, code)).hasMessageContaining("index 2 is out of range");
                }
                event.getBreakpoints().getFirst().dispose();
            });
            assertThat(script.run()).isEqualTo("index\n1\n");
        }
    }
}
