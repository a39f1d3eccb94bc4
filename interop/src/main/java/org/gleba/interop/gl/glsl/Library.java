package org.gleba.interop.gl.glsl;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * The GLSL functions that generated code calls, of which a shader gets only those that it needs.
 *
 * <p>In the library's files a line {@code //: name} starts a definition. {@code //: name_T f32 f64} stands for one with
 * each of these types: in it {@code T} is the type, and a name's ending {@code _T} is the type's.
 */
final class Library {
    private static final String MARK = "\n//: ";
    private static final Map<String, Definition> DEFINITIONS = read("integers", "floats", "exponentials", "angles");

    private final boolean hidesLiterals;
    private final Set<String> included = new HashSet<>();
    private final StringBuilder text = new StringBuilder();

    private record Definition(String text, @Nullable Scalar type) {}

    private Library(boolean hidesLiterals) {
        this.hidesLiterals = hidesLiterals;
    }

    /** The code, after the definitions of all that it names, and each of those after all that it needs itself. */
    static String link(String code, boolean hidesLiterals) {
        Library library = new Library(hidesLiterals);
        String resolved = library.resolve(new Definition(code, null));
        return library.text + resolved;
    }

    /** Includes what a definition names, and gives its text for its type. */
    private String resolve(Definition definition) {
        String code = definition.text();
        Scalar type = definition.type();
        StringBuilder resolved = new StringBuilder();
        for (int start = 0, end = 0; start < code.length(); start = end) {
            while (end < code.length() && Character.isJavaIdentifierPart(code.charAt(end))) {
                end++;
            }
            if (Character.isDigit(code.charAt(start))) {
                end = WideLiterals.end(code, start);
                String literal = code.substring(start, end);
                String hidden = hidesLiterals && type != Scalar.F32 ? WideLiterals.hide(literal) : null;
                resolved.append(hidden == null ? literal : resolve(new Definition(hidden, null)));
            } else if (end > start) {
                String name = code.substring(start, end);
                name = type == null ? name : specialised(name, type);
                include(name);
                resolved.append(name);
            } else {
                end = code.startsWith("//", start) ? code.indexOf('\n', start) : end + 1;
                resolved.append(code, start, end);
            }
        }
        return resolved.toString();
    }

    private void include(String name) {
        Definition definition = DEFINITIONS.get(name);
        if (definition != null && included.add(name)) {
            String resolved = resolve(definition);
            text.append(resolved).append('\n');
        }
    }

    private static String specialised(String name, Scalar type) {
        if (name.equals("T")) {
            return GlslDialect.holder(type);
        }
        return name.endsWith("_T") ? name.substring(0, name.length() - 1) + type : name;
    }

    private static Map<String, Definition> read(String... files) {
        Map<String, Definition> definitions = new HashMap<>();
        for (String file : files) {
            String all = resource(file + ".glsl");
            for (int start = all.indexOf(MARK), end; start >= 0; start = end) {
                end = all.indexOf(MARK, start + 1);
                int body = all.indexOf('\n', start + 1);
                String[] words = all.substring(start + MARK.length(), body).split(" ", -1);
                String text =
                        all.substring(body + 1, end < 0 ? all.length() : end).stripTrailing() + "\n";
                if (words.length == 1) {
                    definitions.put(words[0], new Definition(text, null));
                }
                for (int i = 1; i < words.length; i++) {
                    Scalar type = Scalar.valueOf(words[i].toUpperCase(Locale.ROOT));
                    definitions.put(specialised(words[0], type), new Definition(text, type));
                }
            }
        }
        return Map.copyOf(definitions);
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Library.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
