package org.gleba.repl.session;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.gleba.language.builtins.Access;
import org.gleba.language.device.Outline;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Signature;
import org.gleba.language.values.Values;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/** Looks into Gleba's own values. Those of other languages stay shut, as reading their members may run code. */
final class GlebaNames implements Names {
    private static final List<String> CURRENT_DEVICE = List.of("device", Cursor.CALL);

    private final Context context;
    private final GlebaContext gleba;

    GlebaNames(Context context, GlebaContext gleba) {
        this.context = context;
        this.gleba = gleba;
    }

    @Override
    public List<Completion> members(List<String> path, String prefix) {
        return looking(List.of(), () -> {
            Object owner = path.isEmpty() ? null : resolve(path);
            List<Completion> items = new ArrayList<>();
            for (String name : names(path, owner)) {
                if (name.startsWith(prefix) && isName(name)) {
                    items.add(completion(name, path.isEmpty() ? topLevel(name) : atHand(owner, name)));
                }
            }
            return items;
        });
    }

    private List<String> names(List<String> path, @Nullable Object owner) {
        if (path.isEmpty()) {
            List<String> names = new ArrayList<>(gleba.globals().memberNames());
            names.addAll(gleba.builtins().memberNames());
            return names;
        } else if (path.equals(CURRENT_DEVICE)) {
            return Outline.deviceMembers();
        }
        return owner instanceof GlebaValue || owner instanceof String ? Access.names(owner) : List.of();
    }

    private static boolean isName(String text) {
        return !text.isEmpty()
                && !Character.isDigit(text.charAt(0))
                && text.chars().allMatch(c -> c == '_' || Character.isLetterOrDigit(c));
    }

    private static Completion completion(String name, @Nullable Object value) {
        if (value instanceof GlebaValue own) {
            Signature signature = own.parameters();
            return new Completion(name, own.typeName(), signature == null ? "" : signature.toString());
        }
        return new Completion(
                name, value == null ? "property" : isForeign(value) ? "foreign" : Values.typeName(value), "");
    }

    private static boolean isForeign(Object value) {
        return !(value instanceof GlebaValue
                || value instanceof String
                || value instanceof Number
                || value instanceof Boolean);
    }

    /** A member that takes no work to get: some others compile a kernel. */
    private static @Nullable Object atHand(@Nullable Object owner, String name) {
        Object stored = owner instanceof GlebaValue own && own.storesMembers() ? own.member(name) : null;
        return stored != null || owner == null ? stored : Access.method(owner, name);
    }

    @Override
    public List<String> keys(List<String> path) {
        return looking(List.of(), () -> {
            List<String> keys = new ArrayList<>();
            if (resolve(path) instanceof MapValue map) {
                for (MapValue.Entry entry : map.entries()) {
                    if (entry.key() instanceof String key && Paths.needsNoEscape(key)) {
                        keys.add(key);
                    }
                }
            }
            return keys;
        });
    }

    @Override
    public List<String> parameters(List<String> path) {
        return looking(List.of(), () -> {
            if (!(resolve(path) instanceof GlebaValue callee)) {
                return List.of();
            }
            Signature signature = callee.parameters();
            return signature == null ? Outline.launchOptions(callee) : signature.nameable();
        });
    }

    @Override
    public @Nullable Inspection inspect(List<String> path) {
        return this.<@Nullable Inspection>looking(null, () -> {
            Object value = resolve(path);
            if (value == null || isForeign(value)) {
                return null;
            }
            String help = value instanceof GlebaValue own ? own.help() : null;
            String text = help != null ? help : Values.typeName(value) + " " + Printer.brief(value);
            return new Inspection(text.lines().findFirst().orElse(""), text);
        });
    }

    private @Nullable Object resolve(List<String> path) {
        Object value = topLevel(path.getFirst());
        for (String step : path.subList(1, path.size())) {
            if (value == null || isForeign(value) || step.equals(Cursor.CALL)) {
                return null;
            }
            value = step.startsWith(Cursor.ITEM) ? item(value, step.substring(1)) : member(value, step);
        }
        return value;
    }

    private static @Nullable Object member(Object owner, String name) {
        Object member = Access.member(owner, name);
        return member != null ? member : Access.method(owner, name);
    }

    private static @Nullable Object item(Object owner, String literal) {
        if (owner instanceof MapValue map && literal.length() > 1 && literal.startsWith("\"")) {
            return map.get(literal.substring(1, literal.length() - 1));
        }
        return owner instanceof ListValue list ? list.get(Integer.parseInt(literal)) : null;
    }

    /** Takes no hold, so that a buffer still goes back to the pool when its name lets go of it. */
    private @Nullable Object topLevel(String name) {
        Object defined = gleba.globals().peek(name);
        return defined != null ? defined : gleba.builtins().member(name);
    }

    private <T extends @Nullable Object> T looking(T nothing, Supplier<T> look) {
        context.enter();
        try {
            return look.get();
        } catch (RuntimeException _) {
            // A closed value, or an index out of range, has nothing to offer.
            return nothing;
        } finally {
            context.leave();
        }
    }
}
