package org.gleba.repl.session;

import java.util.EnumMap;
import java.util.Map;
import org.gleba.language.runtime.GlebaContext;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** One context. Gleba's top-level names are the shared ones: each other language that has started mirrors them. */
final class Workspace {
    private final Context context;
    private final GlebaContext gleba;
    private final Value bindings;
    private final Map<Language, Guest> guests = new EnumMap<>(Language.class);
    private Language latest = Language.GLEBA;

    Workspace(Context.Builder builder) {
        if (Language.JS.isPresent()) {
            JsGuest.configure(builder);
        }
        context = builder.build();
        bindings = context.getBindings(Language.GLEBA.id());
        context.enter();
        try {
            gleba = GlebaContext.current();
        } finally {
            context.leave();
        }
    }

    Context context() {
        return context;
    }

    /** Starts the language if this is its first use. */
    Evaluator evaluator(Language language) {
        latest = language;
        if (language == Language.GLEBA) {
            return input -> input.evaluate(context, language, "application/x-gleba");
        }
        Guest guest = guests.get(language);
        if (guest == null) {
            if (!language.isPresent()) {
                throw new SessionException(language.absence("this code"));
            }
            guest = language == Language.PYTHON ? new PythonGuest(context, gleba) : new JsGuest(context, gleba);
            guests.put(language, guest);
            guest.receive();
        }
        return guest;
    }

    Names names(Language language) {
        Names own = new GlebaNames(context, gleba);
        return language == Language.GLEBA ? own : new GuestNames(own, guests.get(language));
    }

    /** Brings every language up to date after an evaluation. */
    void share(@Nullable Value result) {
        guests.values().forEach(Guest::send);
        if (result != null) {
            bindings.putMember("_", result);
        }
        guests.values().forEach(Guest::receive);
    }

    void define(String name, Object value) {
        bindings.putMember(name, value);
        guests.values().forEach(Guest::receive);
    }

    String describe(Value value) {
        Guest guest = guests.get(latest);
        return guest == null ? value.toString() : guest.ask("describe", value).asString();
    }

    void close() {
        try {
            context.close(true);
        } catch (PolyglotException _) {
            // Closing cancels the threads that guest code has left running, and says so.
        }
    }
}
