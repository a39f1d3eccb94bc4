package org.gleba.language.values;

/** A method together with its receiver: the value of {@code xs.push}. */
public final class BoundMethod extends GlebaValue {
    private final Object self;
    private final Builtin method;

    public BoundMethod(Object self, Builtin method) {
        this.self = self;
        this.method = method;
    }

    public Object self() {
        return self;
    }

    public Builtin builtin() {
        return method;
    }

    @Override
    public String typeName() {
        return "function";
    }

    @Override
    public String repr() {
        return "<fn " + Values.typeName(self) + "." + method.name() + ">";
    }

    @Override
    public String help() {
        return method.help();
    }

    @Override
    public boolean isCallable() {
        return true;
    }

    @Override
    public Object call(Object[] arguments, String[] names) {
        return method.callOn(self, arguments, names);
    }

    @Override
    public Conduct conduct() {
        return method.conduct();
    }

    @Override
    public Signature parameters() {
        return method.signature();
    }
}
