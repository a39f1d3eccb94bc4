package org.gleba.language.runtime;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import org.gleba.language.kernel.Outer;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.Errors;
import org.gleba.language.values.GlebaValue;
import org.jspecify.annotations.Nullable;

/** The built-in names of one context, and the value of {@code gleba}. */
public final class BuiltinNames extends Namespace {
    private final List<BuiltinPart> parts;
    private final Map<String, Object> made = new HashMap<>();
    private final Map<String, Builtin> unlisted = new HashMap<>();
    private @Nullable Object forHosts;
    private boolean servicesLoaded;

    BuiltinNames(List<BuiltinPart> parts) {
        this.parts = new ArrayList<>(parts);
        made.put("gleba", this);
    }

    @Override
    public synchronized @Nullable Object member(String name) {
        Object value = made.get(name);
        for (int i = 0; value == null && hasPart(i); i++) {
            value = parts.get(i).make(name);
        }
        if (value != null) {
            made.put(name, value);
        }
        return value;
    }

    /** A method that another module gives to buffers. */
    public synchronized @Nullable Builtin bufferMethod(String name) {
        Builtin method = null;
        for (int i = 0; method == null && hasPart(i); i++) {
            method = parts.get(i).makeBufferMethod(name);
        }
        return method;
    }

    public synchronized List<String> bufferMethodNames() {
        List<String> names = new ArrayList<>();
        for (int i = 0; hasPart(i); i++) {
            names.addAll(parts.get(i).bufferMethods());
        }
        return names;
    }

    /** A function that stands behind some syntax. */
    public synchronized Builtin unlisted(String name) {
        Builtin function = unlisted.get(name);
        for (int i = 0; function == null && hasPart(i); i++) {
            function = parts.get(i).makeUnlisted(name);
        }
        if (function == null) {
            throw Errors.type("this needs the standard library, which is not on the class path");
        }
        unlisted.put(name, function);
        return function;
    }

    synchronized boolean isInUse(String name) {
        return made.containsKey(name);
    }

    /** Services are looked for only when the language's own parts do not have a name. */
    private boolean hasPart(int position) {
        if (position == parts.size() && !servicesLoaded) {
            servicesLoaded = true;
            for (BuiltinPart part : ServiceLoader.load(BuiltinPart.class, BuiltinPart.class.getClassLoader())) {
                parts.add(part);
            }
        }
        return position < parts.size();
    }

    @Override
    public synchronized List<String> memberNames() {
        Set<String> names = new TreeSet<>(List.of("gleba"));
        for (int i = 0; hasPart(i); i++) {
            names.addAll(parts.get(i).names());
        }
        return List.copyOf(names);
    }

    @Override
    public @Nullable Outer lookup(String name) {
        Object value = member(name);
        if (value instanceof GlebaValue own && own.isCallable() && !(value instanceof DTypeValue)) {
            return new Outer.Builtin(name);
        }
        return value == null ? null : Outers.of(value);
    }

    @Override
    public String repr() {
        return "<namespace gleba>";
    }

    @Override
    public synchronized @Nullable Object hostMember(String name) {
        if (name.equals("$batches")) {
            return unlisted(name);
        }
        if (!name.equals("$host")) {
            return null;
        }
        for (int i = 0; forHosts == null && hasPart(i); i++) {
            forHosts = parts.get(i).makeForHosts();
        }
        return forHosts;
    }
}
