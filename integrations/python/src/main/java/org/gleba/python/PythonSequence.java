package org.gleba.python;

import java.util.List;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.jspecify.annotations.Nullable;

/** A list, a tuple or the like. Its items come a page at a time, which serves until Python's code runs again. */
class PythonSequence extends PythonObject implements ProxyArray {
    private static final int FIRST_PAGE = 16;
    private static final int LARGEST_PAGE = 4096;

    private volatile Page page = new Page(-1, 0, 0, List.of());

    private record Page(long era, long length, long start, List<@Nullable Object> items) {
        long end() {
            return start + items.size();
        }
    }

    PythonSequence(Python python, long number) {
        super(python, number);
    }

    final void know(List<@Nullable Object> items) {
        page = new Page(python.era(), items.size(), 0, items);
    }

    @Override
    public long getSize() {
        Page known = page;
        return (known.era == python.era() ? known : fetch(0, 0)).length;
    }

    @Override
    public @Nullable Object get(long index) {
        Page known = page;
        boolean fresh = known.era == python.era();
        if (!fresh || index < known.start || index >= known.end()) {
            int longer = Math.clamp(2L * known.items.size(), FIRST_PAGE, LARGEST_PAGE);
            known = fetch(index, fresh && index == known.end() ? longer : FIRST_PAGE);
        }
        if (index < 0 || index >= known.end()) {
            throw new ArrayIndexOutOfBoundsException();
        }
        return known.items.get((int) (index - known.start));
    }

    private Page fetch(long start, int count) {
        long era = python.era();
        List<@Nullable Object> answer = ask("page", start, count);
        Page fetched = new Page(era, first(answer, Long.class), start, answer.subList(1, answer.size()));
        page = fetched;
        return fetched;
    }

    @Override
    public void set(long index, Value value) {
        if (!first(run("set_item", index, value), Boolean.class)) {
            throw new UnsupportedOperationException();
        }
    }

    @Override
    public Object getIterator() {
        return super.getIterator();
    }
}
