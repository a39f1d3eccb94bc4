package org.gleba.language.values;

import java.util.function.Function;

/** A function for hosts that takes its arguments as they come: a last map is never its named arguments. */
public final class ExactFunction extends GlebaValue {
    private final String name;
    private final int count;
    private final boolean takesMore;
    private final Function<Object[], Object> body;
    private Conduct conduct = Conduct.UNKNOWN;
    private boolean holdsResult;

    public ExactFunction(String name, int count, boolean takesMore, Function<Object[], Object> body) {
        this.name = name;
        this.count = count;
        this.takesMore = takesMore;
        this.body = body;
    }

    /** Promises that it keeps nothing where a buffer is its first argument. */
    public ExactFunction borrowing() {
        conduct = Conduct.BORROWS;
        return this;
    }

    /** Says that it accounts for its result itself, which therefore does not escape to the host. */
    public ExactFunction holdingResult() {
        holdsResult = true;
        return this;
    }

    public boolean holdsResult() {
        return holdsResult;
    }

    @Override
    public Conduct conduct() {
        return conduct;
    }

    public String name() {
        return name;
    }

    @Override
    public String typeName() {
        return "function";
    }

    @Override
    public String repr() {
        return "<fn " + name + ">";
    }

    @Override
    public boolean isCallable() {
        return true;
    }

    @Override
    public Object call(Object[] arguments, String[] names) {
        if (names.length > 0 || arguments.length < count || (arguments.length > count && !takesMore)) {
            throw Errors.type(name + " takes " + (takesMore ? "at least " : "") + Errors.count(count, "argument")
                    + " by position");
        }
        return body.apply(arguments);
    }
}
