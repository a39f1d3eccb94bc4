package org.gleba.language.nodes;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleFile;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.InstrumentableNode;
import com.oracle.truffle.api.nodes.ExecutableNode;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.Source;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.device.KernelListing;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.runtime.Globals;
import org.gleba.language.runtime.LibraryRunner;
import org.gleba.language.runtime.ScriptFiles;
import org.gleba.language.syntax.Block;
import org.gleba.language.syntax.Parser;
import org.gleba.language.syntax.SourceText;
import org.gleba.language.values.GlebaException;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Printer;
import org.jspecify.annotations.Nullable;

/** Turns one context's sources into call targets, and evaluates the files that they import. */
public final class Scripts implements LibraryRunner {
    /** For those who work on the library: a system property that keeps its places in reports. */
    private static final boolean SHOW_LIBRARY = Boolean.getBoolean("gleba.libraryFrames");

    private final TruffleLanguage<?> language;
    private final GlebaContext context;
    private final Map<String, Globals> imported = new HashMap<>();
    private final List<String> importers = new ArrayList<>();
    private final Map<Source, Function<String, Globals>> libraryImporters = new ConcurrentHashMap<>();

    public Scripts(TruffleLanguage<?> language, GlebaContext context) {
        this.language = language;
        this.context = context;
    }

    TruffleLanguage<?> language() {
        return language;
    }

    /** The target gives the value of the script's last expression or, if {@code testing}, the list of its tests. */
    public CallTarget parse(Source source, boolean testing) {
        ListValue tests = testing ? ListValue.of() : null;
        CallTarget script = build(source, context.globals(), tests, UnaryOperator.identity());
        return evaluation(() -> {
            if (tests == null) {
                return context.runAndSettle(script);
            }
            tests.splice(0, tests.size());
            context.runAndSettle(script);
            return new ListValue(tests.toArray());
        });
    }

    /** The target gives the code of the script's kernels, and runs only the declarations that they need. */
    public CallTarget listKernels(Source source, String target) {
        CallTarget declarations =
                build(source, context.globals(), null, script -> KernelDeclarations.of(script, this, context));
        return evaluation(() -> {
            context.runAndSettle(declarations);
            return KernelListing.of(context.globals(), target);
        });
    }

    /** Code that a tool evaluates with the names that {@code location} sees; null where there is no such place. */
    public @Nullable ExecutableNode parseInline(Source source, @Nullable Node location) {
        if (location == null
                || !(InstrumentableNode.findInstrumentableParent(location) instanceof StatementNode node)) {
            return null;
        }
        try {
            return new InlineCode(this, syntaxOf(source), node.toolSite());
        } catch (GlebaError | StackOverflowError | OutOfMemoryError e) {
            throw GlebaException.of(e, null);
        }
    }

    @Override
    public void run(String name, String text, Globals globals, Function<String, Globals> importer) {
        Source source = Source.newBuilder("gleba", text, name).internal(true).build();
        libraryImporters.put(source, importer);
        build(source, globals, null, UnaryOperator.identity()).call();
    }

    private CallTarget evaluation(Supplier<Object> work) {
        return new Evaluation(language, work).getCallTarget();
    }

    private CallTarget build(Source source, Globals globals, @Nullable ListValue tests, UnaryOperator<Block> select) {
        try {
            Block script = syntaxOf(source);
            return new StatementBuilder(this, globals, tests)
                    .script(select.apply(script))
                    .getCallTarget();
        } catch (GlebaError | StackOverflowError | OutOfMemoryError e) {
            throw GlebaException.of(e, null);
        }
    }

    private Block syntaxOf(Source source) {
        boolean hidden = libraryImporters.containsKey(source) && !SHOW_LIBRARY;
        return Parser.parse(
                new SourceText(source.getName(), source.getCharacters().toString(), source, hidden));
    }

    Globals importFile(String path, Source importer) {
        Function<String, Globals> library = libraryImporters.get(importer);
        return library != null ? library.apply(path) : importScript(path, importer);
    }

    private synchronized Globals importScript(String path, Source importer) {
        String shown = ScriptFiles.access(
                path,
                "import",
                file -> sibling(importer.getName(), path).normalize().getPath());
        String importerPath = importer.getPath();
        TruffleFile file = ScriptFiles.access(
                path,
                "import",
                _ -> sibling(importerPath == null ? "" : importerPath, path).getCanonicalFile());
        Globals globals = imported.get(file.getPath());
        if (globals != null) {
            return globals;
        }
        importers.add(importerPath == null ? "" : importerPath);
        try {
            if (importers.contains(file.getPath())) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        Printer.brief(path) + " imports itself, directly or through other files",
                        "move what the files share into one of its own");
            }
            String text = ScriptFiles.access(
                    path,
                    "import",
                    _ -> StandardCharsets.UTF_8
                            .newDecoder()
                            .decode(ByteBuffer.wrap(file.readAllBytes()))
                            .toString());
            globals = new Globals(context, shown);
            build(
                            Source.newBuilder("gleba", file)
                                    .content(text)
                                    .name(shown)
                                    .build(),
                            globals,
                            null,
                            UnaryOperator.identity())
                    .call();
        } finally {
            importers.removeLast();
        }
        imported.put(file.getPath(), globals);
        return globals;
    }

    private TruffleFile sibling(String file, String path) {
        return context.env().getPublicTruffleFile(file).resolveSibling(path);
    }

    /** A top-level evaluation. */
    private static final class Evaluation extends RootNode {
        private final Supplier<Object> work;

        Evaluation(TruffleLanguage<?> language, Supplier<Object> work) {
            super(language);
            this.work = work;
        }

        @Override
        public Object execute(VirtualFrame frame) {
            return evaluate();
        }

        @TruffleBoundary
        private Object evaluate() {
            try {
                return work.get();
            } catch (GlebaError e) {
                throw GlebaException.of(e, null);
            }
        }

        @Override
        public boolean isInternal() {
            return true;
        }
    }
}
