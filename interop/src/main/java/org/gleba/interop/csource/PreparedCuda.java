package org.gleba.interop.csource;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gleba.interop.foreign.ModuleSource;
import org.jspecify.annotations.Nullable;

/** CUDA C++ as NVRTC can take it: host code is blanked, and the rest keeps its lines and columns. */
public final class PreparedCuda {
    /** For the cache's key. Raise it when the same source would be prepared differently. */
    public static final String VERSION = "1";

    private static final String PRELUDE = "gleba-prelude.h";
    /** NVRTC looks for headers beside the source, so a script's text lies in a folder that does not exist. */
    private static final String UNNAMED = "/<script>/module.cu";

    private final String name;
    private final String text;
    private final Map<String, String> headers = new LinkedHashMap<>();
    private final Map<String, Path> paths = new HashMap<>();
    private final List<Path> readByCompiler = new ArrayList<>();
    private final List<Path> toolkits;
    private final Candidates candidates;
    private final HostCode host;
    private final boolean readsOtherHeaders;

    private PreparedCuda(ModuleSource source, Includes includes, int architecture) {
        Outline outline = new Outline(source, includes, architecture);
        Words words = new Words(outline.words);
        List<Declaration> declarations = new ArrayList<>();
        Scopes.read(words, 0, words.size(), "", declarations);
        Prelude prelude = new Prelude(outline);
        host = new HostCode(words, declarations, outline.perhapsUsed, prelude);
        Blanking.apply(words, declarations);
        candidates = new Candidates(words, declarations);

        name = source.file() == null ? UNNAMED : spell(source.file());
        Map<Path, String> names = nameHeaders(includes);
        text = "#include <" + PRELUDE + ">\n#line 1\n" + outline.main.render(names);
        headers.put(PRELUDE, prelude.text(words, declarations));
        names.forEach((path, header) -> headers.put(header, outline.file(path).render(names)));
        outline.computed.forEach((alias, path) -> headers.putIfAbsent(alias, "#include \"" + names.get(path) + "\"\n"));
        StandIns.ALWAYS.forEach(header -> headers.putIfAbsent(header, "\n"));
        for (String header : outline.foreignHeaders) {
            if (StandIns.covers(header)) {
                headers.putIfAbsent(header, "\n");
            }
        }
        readsOtherHeaders = prelude.hasReal("") || !includes.complete();
        toolkits = includes.search().toolkits();
        if (!includes.complete() && source.folder() != null) {
            readByCompiler.add(source.folder());
            readByCompiler.addAll(includes.folders());
        }
    }

    /** The architecture is a compute capability: 90 for 9.0. */
    public static PreparedCuda of(ModuleSource source, Includes includes, int architecture) {
        return new PreparedCuda(source, includes, architecture);
    }

    /** What to call the program. */
    public String name() {
        return name;
    }

    /** It ends with a line break, so more may be appended. */
    public String text() {
        return text;
    }

    /** The text of each header, under the name that it is included by. */
    public Map<String, String> headers() {
        return headers;
    }

    /** What NVRTC needs besides the user's defines and options, and the toolkit's folders. */
    public List<String> options() {
        List<String> options = new ArrayList<>(List.of("-default-device"));
        readByCompiler.forEach(folder -> options.add("-I" + folder));
        toolkits.forEach(folder -> options.add("-I" + folder));
        return options;
    }

    /** Whether it may include more than {@link #headers}, such as the toolkit's. */
    public boolean readsOtherHeaders() {
        return readsOtherHeaders;
    }

    public boolean isMain(String file) {
        return file.equals(name);
    }

    /** The user's header that NVRTC means by a name, or null. */
    public @Nullable Path header(String file) {
        for (Path folder : readByCompiler) {
            if (!paths.containsKey(file) && !isMain(file) && file.startsWith(folder.toString())) {
                return Path.of(file);
            }
        }
        return paths.get(file);
    }

    /** What to do about one of NVRTC's messages, or null. */
    public @Nullable String hint(String message) {
        int open = message.indexOf('"');
        int close = message.indexOf('"', open + 1);
        String subject = close < 0 ? "" : message.substring(open + 1, close);
        if (message.contains("open source file")) {
            String install = Toolkit.packageOf(subject);
            return install == null
                    ? "name its folder in include: [...]"
                    : "install the CUDA toolkit, or conda-forge's " + install + ", and set CUDA_HOME to its folder";
        }
        int member = message.indexOf("has no member \"");
        if (member >= 0) {
            return subject.equals("std") ? "device code has little of std; <cuda/std/...> has more" : null;
        }
        return message.contains("is undefined") && host.isDropped(subject)
                ? "'" + subject + "' is host code, which is ignored; mark it __device__ to use it in a kernel"
                : null;
    }

    public List<KernelCandidate> kernels() {
        return candidates.kernels;
    }

    public List<VariableCandidate> variables() {
        return candidates.variables;
    }

    private Map<Path, String> nameHeaders(Includes includes) {
        Map<Path, String> names = new LinkedHashMap<>();
        for (SourceFile header : includes.headers()) {
            Path path = Objects.requireNonNull(header.path());
            String unique = spell(path);
            while (isMain(unique) || paths.putIfAbsent(unique, path) != null) {
                unique += "_";
            }
            names.put(path, unique);
        }
        return names;
    }

    /** A path in characters that are safe in a directive, and in the compiler's log. */
    private static String spell(Path path) {
        StringBuilder text = new StringBuilder();
        for (char c : path.toAbsolutePath().toString().replace('\\', '/').toCharArray()) {
            text.append(c < ' ' || c > '~' || "\"()?".indexOf(c) >= 0 ? '_' : c);
        }
        return text.toString();
    }
}
