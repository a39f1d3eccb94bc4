package org.gleba.interop.csource;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the standard headers would declare for device code, less what the user declares or does not use. */
final class Prelude {
    private static final Set<String> HALVES = Set.of("half", "half2", "__half", "__half2");
    private static final Set<String> BFLOATS = Set.of("nv_bfloat16", "nv_bfloat162", "__nv_bfloat16", "__nv_bfloat162");

    /** The toolkit's headers define INT_MAX and its like again. */
    private static final String ALLOW_REDEFINITION = "#pragma nv_diag_suppress 47\n";

    /** A paragraph of the library, whose first line lists the names that it declares. */
    private record Part(List<String> names, String code) {}

    private final Outline outline;
    private final Map<String, String> basics = new LinkedHashMap<>();
    private final List<Part> parts = new ArrayList<>();
    private final Set<String> provided = new HashSet<>(List.of("std", "move", "forward", "initializer_list"));

    Prelude(Outline outline) {
        this.outline = outline;
        for (String line : StandIns.resource("basics.h").split("\n", -1)) {
            List<Token> tokens = Lexer.tokens(line);
            if (!tokens.isEmpty()) {
                basics.put(
                        tokens.get(line.startsWith("#") ? 2 : tokens.size() - 2).text(), line);
            }
        }
        provided.addAll(basics.keySet());
        for (String paragraph : StandIns.resource("library.h").split("\n\n", -1)) {
            if (paragraph.startsWith("// ")) {
                int end = paragraph.indexOf('\n');
                parts.add(new Part(List.of(paragraph.substring(3, end).split(" ")), paragraph.substring(end + 1)));
                parts.getLast().names().forEach(name -> provided.add(name.substring(name.lastIndexOf(':') + 1)));
            }
        }
    }

    boolean provides(String name) {
        return provided.contains(name);
    }

    /** Whether the source includes a header that is neither the user's nor a stand-in. */
    boolean hasReal(String prefix) {
        for (String header : outline.foreignHeaders) {
            if (header.startsWith(prefix) && !StandIns.covers(header)) {
                return true;
            }
        }
        return false;
    }

    String text(Words words, List<Declaration> declarations) {
        Set<String> taken = new HashSet<>(outline.macroNames);
        Set<String> wanted = new HashSet<>(outline.perhapsUsed);
        boolean usesStd = false;
        for (Declaration declaration : declarations) {
            if (!declaration.dropped) {
                usesStd |= declaration.has("namespace") && words.is(declaration.end - 2, "std");
                survey(words, declaration, taken, wanted);
            }
        }
        for (String name : usesStd ? List.copyOf(wanted) : List.<String>of()) {
            if (!taken.contains(name)) {
                wanted.add("std::" + name);
            }
        }
        StringBuilder text = new StringBuilder("namespace std {}\n");
        if (hasReal("")) {
            text.append(ALLOW_REDEFINITION);
        }
        basics.forEach((name, line) -> {
            if (!taken.contains(name)) {
                text.append(line).append('\n');
                text.append(
                        line.startsWith("#") || !name.endsWith("_t")
                                ? ""
                                : "namespace std { using ::" + name + "; }\n");
            }
        });
        if (includesMathLibrary()) {
            text.append(Collections.disjoint(wanted, HALVES) ? "" : "#include <cuda_fp16.h>\n");
            text.append(Collections.disjoint(wanted, BFLOATS) ? "" : "#include <cuda_bf16.h>\n");
        }
        return text + library(taken, wanted);
    }

    private void survey(Words words, Declaration declaration, Set<String> taken, Set<String> wanted) {
        boolean declares = declaration.initialized || !declaration.has("using");
        if (declares && words.site(declaration.start).likely()) {
            declaration.names(words).forEach(name -> taken.add(declaration.scope + name));
        }
        HostCode.forEachKept(declaration, index -> {
            String text = words.text(index);
            wanted.add(words.is(index - 1, "::") && words.is(index - 2, "std") ? "std::" + text : text);
            if (words.is(index + 1, "=") && basics.getOrDefault(text, "").startsWith("#")) {
                taken.add(text);
            }
        });
    }

    /** Their real headers bring in the half-precision types. */
    private boolean includesMathLibrary() {
        for (String header : outline.foreignHeaders) {
            if (header.startsWith("cublas") || header.startsWith("cudnn") || header.startsWith("cusparse")) {
                return true;
            }
        }
        return false;
    }

    /** A part may use those before it. */
    private String library(Set<String> taken, Set<String> wanted) {
        List<String> chosen = new ArrayList<>();
        for (Part part : parts.reversed()) {
            if (!Collections.disjoint(wanted, part.names()) && Collections.disjoint(taken, part.names())) {
                boolean standard = part.names().getFirst().startsWith("std::");
                chosen.add(standard ? "namespace std {\n" + part.code() + "\n}" : part.code());
                Lexer.tokens(standard ? part.code() : "").forEach(token -> wanted.add("std::" + token.text()));
            }
        }
        return String.join("\n", chosen.reversed()) + "\n";
    }
}
