package org.gleba.repl.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.gleba.repl.session.Syntax.Piece;
import org.jspecify.annotations.Nullable;

/** Decides what kind of thing is being written at a cursor, and asks a language for those. */
final class Completer {
    private final Names names;

    Completer(Names names) {
        this.names = names;
    }

    Completions complete(Cursor at) {
        Piece string = at.string();
        if (string != null) {
            return inString(at, string.start() + 1);
        }
        Piece word = at.word();
        int start = word == null ? at.offset : word.start();
        String prefix = at.code.substring(start, at.offset);
        List<String> owner = at.owner();
        List<Completion> items = new ArrayList<>();
        if (owner != null && !at.isMute()) {
            if (owner.isEmpty()) {
                items.addAll(arguments(at, prefix));
            }
            // With nothing typed, a call's own names are more use than every name there is.
            if (items.isEmpty() || !prefix.isEmpty()) {
                items.addAll(owner.isEmpty() ? topLevel(at, prefix) : sorted(names.members(owner, prefix), prefix));
            }
        }
        return new Completions(start, at.offset, items);
    }

    private Completions inString(Cursor at, int start) {
        String prefix = at.code.substring(start, at.offset);
        List<String> map = at.subscripted();
        List<Completion> items = map == null ? Paths.complete(prefix) : offer(names.keys(map), prefix, "key");
        return new Completions(start, at.offset, items);
    }

    private List<Completion> arguments(Cursor at, String prefix) {
        Cursor.Call call = at.language != Language.JS && at.startsArgument() ? at.call() : null;
        List<Completion> items = new ArrayList<>();
        if (call != null) {
            for (String name : names.parameters(call.callee())) {
                if (name.startsWith(prefix) && !call.named().contains(name)) {
                    items.add(new Completion(name + (at.language == Language.GLEBA ? ":" : "="), "argument", ""));
                }
            }
        }
        return items;
    }

    private List<Completion> topLevel(Cursor at, String prefix) {
        List<Completion> items = new ArrayList<>(names.members(List.of(), prefix));
        items.addAll(offer(Syntax.keywords(at.language), prefix, "keyword"));
        items.addAll(offer(Syntax.openers(at.language), prefix, "keyword"));
        items.addAll(offer(at.earlierNames(), prefix, "name"));
        return sorted(items, prefix);
    }

    private static List<Completion> offer(Iterable<String> words, String prefix, String kind) {
        List<Completion> items = new ArrayList<>();
        for (String word : words) {
            if (word.startsWith(prefix)) {
                items.add(new Completion(word, kind, ""));
            }
        }
        return items;
    }

    /** The first of each text wins. Private names are offered only when asked for. */
    private static List<Completion> sorted(List<Completion> items, String prefix) {
        Map<String, Completion> byText = new TreeMap<>();
        for (Completion item : items) {
            if (!prefix.isEmpty() || !item.text().startsWith("_")) {
                byText.putIfAbsent(item.text(), item);
            }
        }
        return List.copyOf(byText.values());
    }

    @Nullable
    Inspection inspect(Cursor cursor) {
        // A cursor on a word's first character is at that word too.
        Cursor at = cursor.word() != null ? cursor : new Cursor(cursor.language, cursor.code, cursor.offset + 1);
        Piece word = at.word();
        List<String> owner = at.owner();
        if (word != null && owner != null) {
            List<String> path = new ArrayList<>(owner);
            path.add(word.text(at.code));
            Inspection found = names.inspect(path);
            if (found != null) {
                return found;
            }
        }
        Cursor.Call call = cursor.call();
        return call == null ? null : names.inspect(call.callee());
    }
}
