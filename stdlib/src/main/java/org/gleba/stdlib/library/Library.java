package org.gleba.stdlib.library;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gleba.interop.error.StackRoom;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.runtime.Closure;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.runtime.Globals;
import org.gleba.language.values.Builtin;
import org.jspecify.annotations.Nullable;

/**
 * The built-in functions that are written in Gleba. A file runs when one of its names is first needed, with a top level
 * of its own. The language makes one instance for each context, and calls it from one thread at a time.
 */
public final class Library implements BuiltinPart {
    private final Map<String, Globals> files = new HashMap<>();
    private final PrivateNames privateNames = new PrivateNames();

    @Override
    public List<String> names() {
        return List.copyOf(Contents.FUNCTIONS.keySet());
    }

    @Override
    public @Nullable Object make(String name) {
        String file = Contents.FUNCTIONS.get(name);
        return file == null ? null : find(file, name).asFunction();
    }

    @Override
    public List<String> bufferMethods() {
        return Contents.BUFFER_METHODS;
    }

    @Override
    public @Nullable Builtin makeBufferMethod(String name) {
        String file = Contents.BUFFER_METHODS.contains(name) ? Contents.FUNCTIONS.get(name) : null;
        return file == null ? null : find(file, name).asMethod();
    }

    @Override
    public @Nullable Builtin makeUnlisted(String name) {
        String file = Contents.UNLISTED.get(name);
        return file == null ? null : find(file, name).asFunction();
    }

    private LibraryFunction find(String file, String name) {
        return new LibraryFunction((Closure) Objects.requireNonNull(load(file).member(name), name));
    }

    private Globals load(String file) {
        Globals globals = files.get(file);
        if (globals == null) {
            StackRoom.require();
            GlebaContext context = GlebaContext.current();
            globals = new Globals(context, file);
            globals.define(globals.global("lib"), privateNames, false);
            context.libraryRunner().run(file, read(file), globals, this::load);
            files.put(file, globals);
        }
        return globals;
    }

    private static String read(String file) {
        try (InputStream in = Objects.requireNonNull(Library.class.getResourceAsStream(file), file)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
