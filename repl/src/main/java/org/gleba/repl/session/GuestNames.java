package org.gleba.repl.session;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names of Python or JavaScript: Gleba's values are looked into as in Gleba, and the rest by the language. */
final class GuestNames implements Names {
    private final Names shared;
    private final @Nullable Guest guest;

    /** {@code guest} is null until it has started. */
    GuestNames(Names shared, @Nullable Guest guest) {
        this.shared = shared;
        this.guest = guest;
    }

    @Override
    public List<Completion> members(List<String> path, String prefix) {
        List<Completion> items = new ArrayList<>();
        if (guest == null || isShared(path)) {
            items.addAll(shared.members(path, prefix));
        }
        if (guest != null && items.isEmpty()) {
            for (String name : guest.ask("members", String.join(".", path)).as(String[].class)) {
                if (name.startsWith(prefix)) {
                    items.add(new Completion(name, path.isEmpty() ? "name" : "property", ""));
                }
            }
        }
        return items;
    }

    /** Gleba's built-ins are here only as members of {@code gleba}. */
    private boolean isShared(List<String> path) {
        return !path.isEmpty() && (path.getFirst().equals("gleba") || guest == null || guest.shares(path.getFirst()));
    }

    @Override
    public List<String> keys(List<String> path) {
        return isShared(path) ? shared.keys(path) : List.of();
    }

    @Override
    public List<String> parameters(List<String> path) {
        return isShared(path) ? shared.parameters(path) : List.of();
    }

    @Override
    public @Nullable Inspection inspect(List<String> path) {
        Inspection own = isShared(path) ? shared.inspect(path) : null;
        if (own != null || guest == null) {
            return own;
        }
        String help = guest.ask("about", String.join(".", path)).asString();
        return help.isEmpty() ? null : new Inspection(help.lines().findFirst().orElse(""), help);
    }
}
