package org.gleba.repl.session;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.gleba.language.runtime.GlebaContext;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * Python or JavaScript, once it has started. Each has a helper written in itself, with the same functions: {@code put}
 * sets a top-level name, {@code changes} lists those that code has set since, {@code describe} writes a result,
 * and {@code members} and {@code about}
 * look along a dotted path without running code.
 */
abstract class Guest implements Evaluator {
    final Context context;
    private final GlebaContext gleba;
    private final Value helper;

    /** Gleba's value of each name, as of when this language last agreed with it. */
    private final Map<String, Object> agreed = new HashMap<>();

    Guest(Context context, GlebaContext gleba, Value helper) {
        this.context = context;
        this.gleba = gleba;
        this.helper = helper;
    }

    static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Guest.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    final Value ask(String function, Object... arguments) {
        return helper.invokeMember(function, arguments);
    }

    final boolean shares(String name) {
        return agreed.containsKey(name);
    }

    /** Takes over the names that have changed in Gleba. */
    final void receive() {
        Value bindings = context.getBindings(Language.GLEBA.id());
        for (String name : gleba.globals().memberNames()) {
            Object value = gleba.globals().member(name);
            if (value != null && !isSame(value, agreed.put(name, value))) {
                ask("put", name, bindings.getMember(name));
            }
        }
    }

    private static boolean isSame(Object value, @Nullable Object earlier) {
        boolean boxed = value instanceof Number || value instanceof Boolean;
        return boxed ? value.equals(earlier) : value == earlier;
    }

    /** Gives Gleba the names that have changed here. {@code import random} must not hide a built-in from kernels. */
    final void send() {
        Value bindings = context.getBindings(Language.GLEBA.id());
        for (Value change : ask("changes").as(Value[].class)) {
            String name = change.getArrayElement(0).asString();
            boolean isData = change.getArrayElement(2).asBoolean();
            if (isData || !gleba.builtins().memberNames().contains(name)) {
                bindings.putMember(name, change.getArrayElement(1));
                agreed.put(name, Objects.requireNonNull(gleba.globals().member(name)));
            }
        }
    }

    /** The end of an evaluation in Gleba raises the faults that kernels have left pending. */
    final void settle() {
        context.eval(Language.GLEBA.id(), "nil");
    }
}
