package org.gleba.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Gleba's values in a host's hands. */
class InteropTest {
    @AutoClose
    private final Context context = Context.create();

    private Value eval(String code) {
        return context.eval("gleba", code);
    }

    @Test
    void aListCanBeChanged() {
        Value list = eval("[3, 1]");
        list.setArrayElement(2, 2.0);
        list.invokeMember("push", 0);
        list.removeArrayElement(0);
        list.invokeMember("sort", eval("{reverse: true}"));
        assertThat(list).hasToString("[2.0, 1, 0]");
        assertThat(list.getMemberKeys()).isEmpty();
        assertThat(list.as(Object.class)).isInstanceOf(List.class);
    }

    @Test
    void aMapsMembersAreItsKeys() {
        Value map = eval("{a: 1, twice: fn(x) => 2 * x}");
        assertThat(map.invokeMember("twice", 4).asInt()).isEqualTo(8);
        map.putMember("get", 2);
        map.putHashEntry(3, 4);
        map.removeMember("twice");
        map.removeHashEntry("a");
        assertThat(map.invokeMember("keys")).hasToString("[\"get\", 3]");
        assertThat(map.getMemberKeys()).containsExactly("get");
        assertThat(map.as(Object.class)).isInstanceOf(Map.class);
    }

    @Test
    void everyListedMemberCanBeRead() {
        for (String code : List.of(
                "zeros(2)",
                "zeros([2, 2]).T",
                "kernel k(x) { }; k",
                "context()",
                "stream()",
                "device()",
                "stream().record()")) {
            Value value = eval(code);
            assertThat(value.getMemberKeys()).isNotEmpty().allMatch(name -> value.getMember(name) != null);
        }
    }

    @Test
    void valuesHaveTypesAndIdentities() {
        Value type = eval("zeros(1)").getMetaObject();
        assertThat(type.getMetaSimpleName()).isEqualTo("buffer");
        assertThat(type.isMetaInstance(eval("ones(2)"))).isTrue();
        assertThat(type.isMetaInstance(eval("[]"))).isFalse();
        assertThat(type).isEqualTo(eval("ones(1)").getMetaObject());
        assertThat(eval("1").getMetaObject().getMetaSimpleName()).isEqualTo("int");
        assertThat(eval("context()")).isEqualTo(eval("device().context")).hasSameHashCodeAs(eval("context()"));
        assertThat(eval("[]")).isNotEqualTo(eval("[]"));
        assertThat(eval("1\nfn f() => 1\nf").getSourceLocation().getStartLine()).isEqualTo(2);
    }

    @Test
    void anErrorHasItsPlaceAndItsCalls() {
        Value outer = eval("fn inner() => 1 // 0\nfn outer() => inner()\nouter");
        PolyglotException error = catchThrowableOfType(PolyglotException.class, outer::execute);
        assertThat(error.getPolyglotStackTrace())
                .filteredOn(PolyglotException.StackFrame::isGuestFrame)
                .map(frame ->
                        frame.getRootName() + ":" + frame.getSourceLocation().getStartLine())
                .containsExactly("inner:1", "outer:2");
        assertThat(error.getGuestObject().getMember("column").asInt()).isEqualTo(15);
        Value caught = eval("assert_error(\"value\", outer)");
        assertThat(catchThrowableOfType(PolyglotException.class, caught::throwException))
                .hasMessage(error.getMessage());
    }

    @Test
    void hostsCanDoWhatSyntaxDoes() {
        Value gleba = eval("gleba");
        Value host = gleba.getMember("$host");
        assertThat(gleba.getMemberKeys()).doesNotContain("$host");
        Value x = host.invokeMember("caller", "dtype").execute(eval("arange"), 4, eval("i32"));
        host.invokeMember("in_place", "*").execute(x, 2);
        host.invokeMember("set_index", x, 9, host.invokeMember("slice", null, null, 3));
        Value y = host.invokeMember("unary", "-")
                .execute(host.invokeMember("binary", "-").execute(1, x));
        assertThat(y.invokeMember("to_list")).hasToString("[8, 1, 3, 8]");
        assertThat(host.invokeMember("member", "ab", "upper").execute().asString())
                .isEqualTo("AB");
        Value other = eval("device().new_context()");
        Value leave = host.invokeMember("enter", other);
        assertThat(eval("context()")).isEqualTo(other);
        leave.execute();
        assertThat(eval("context()")).isNotEqualTo(other);
    }

    @Test
    void threadsMayShareAListOrMap() {
        Value work = eval("""
                let xs = []
                let m = {}
                let pushed = []
                let steps = [
                    fn() => xs.extend(0..9), fn() => xs.pop(), fn() => xs.insert(-1, 0), fn() => xs.clear(),
                    fn() => xs.reverse(), fn() => xs + xs * 2, fn() => xs[::2], fn() => sum(xs[-1:]), fn() => str(xs),
                    fn() => xs.remove(3), fn() => xs == xs[1:], fn() { xs[1:3] = [1] }, fn() { xs[-1] = 1 },
                    fn() { m[len(xs)] = 1 }, fn() => m.clear(), fn() => list(m), fn() => xs.sort(),
                ]
                fn(seed) {
                    for i in 0..5000 {
                        pushed.push(i)
                        try { steps[(i * seed) % len(steps)]() } catch { }
                    }
                }
                """);
        IntStream.rangeClosed(1, 8).parallel().forEach(work::execute);
        assertThat(eval("len(pushed)").asInt()).isEqualTo(40_000);
    }
}
