package org.gleba.python;

import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;

/** What GraalPy does through interop itself, as functions for Python to call. */
final class Services {
    private Services() {}

    /** A list of the built-ins and those functions, in the order that {@code _bridge.py} unpacks. */
    static Value of(Context context, Layer layer, Proxies proxies) {
        Value host = layer.host;
        Value bindings = context.getBindings(Session.LANGUAGE);
        ProxyExecutable member = a -> host.getMember(a[0].asString());
        ProxyExecutable evaluate = a -> context.eval(source(a[0], a[1]));
        ProxyExecutable names =
                _ -> host.invokeMember("list", bindings.getMemberKeys().toArray());
        ProxyExecutable binding = a -> bindings.hasMember(a[0].asString())
                ? host.invokeMember("list", bindings.getMember(a[0].asString()))
                : host.invokeMember("list");
        ProxyExecutable bind = a -> {
            bindings.putMember(a[0].asString(), a[1]);
            return true;
        };
        ProxyExecutable next = a -> a[0].hasIteratorNextElement()
                ? host.invokeMember("list", a[0].getIteratorNextElement())
                : host.invokeMember("list");
        ProxyExecutable collect = _ -> {
            proxies.collect();
            return true;
        };
        return host.invokeMember("list", layer.builtins, member, evaluate, names, binding, bind, next, collect);
    }

    private static Source source(Value text, Value name) {
        if (!text.isString()) {
            throw new Refusal("type", "the code to evaluate must be a string");
        }
        return Source.newBuilder(Session.LANGUAGE, text.asString(), name.asString())
                .buildLiteral();
    }
}
