package org.gleba.language.python;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.TruffleLanguage.Env;
import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.nodes.LanguageInfo;
import com.oracle.truffle.api.source.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;

/** The package {@code gleba}, whose source is in this jar. Python finds it in any context where Gleba has started. */
public final class PythonPackage {
    static final String LANGUAGE = "python";

    private static final List<String> MODULES = List.of("_bridge", "_buffers", "_calls", "_errors", "_values");

    /** Runs a file in a namespace of its own, which leaves nothing in the application's {@code __main__}. */
    private static final String RUNNER =
            "lambda code, services: exec(compile(code, '<gleba>', 'exec'), {'__name__': 'gleba', 'services': services})";

    private PythonPackage() {}

    /** Never starts Python itself. {@code bindings} are Gleba's top-level names. */
    public static void offer(GlebaContext context, Object bindings) {
        Env env = context.env();
        LanguageInfo python = env.getPublicLanguages().get(LANGUAGE);
        if (python != null && env.isPolyglotEvalAllowed(python)) {
            env.lookup(env.getInstruments().get(PythonWatch.ID), PythonWatch.class)
                    .whenStarted(env.getContext(), () -> install(context, bindings));
        }
    }

    private static void install(GlebaContext context, Object bindings) {
        MapValue sources = new MapValue();
        sources.put("gleba", read("gleba/__init__.py"));
        for (String module : MODULES) {
            sources.put("gleba." + module, read("gleba/" + module + ".py"));
        }
        MapValue services = new MapValue();
        services.put("sources", sources);
        services.put("builtins", context.builtins());
        services.put("bindings", bindings);
        services.put("evaluate", evaluator(context.env()));
        services.put("set_memory", new Builtin("set_memory", "helper", "Speeds up copies.", arguments -> {
            context.setPythonMemory(arguments.get(0));
            return Nil.VALUE;
        }));
        Source runner =
                Source.newBuilder(LANGUAGE, RUNNER, "<gleba>").internal(true).build();
        try {
            InteropLibrary.getUncached()
                    .execute(context.env().parsePublic(runner).call(), read("install.py"), services);
        } catch (InteropException e) {
            throw CompilerDirectives.shouldNotReachHere(e);
        }
    }

    /** Python's own {@code polyglot.eval} would give the whole code as the name of each error's place. */
    private static Builtin evaluator(Env env) {
        return new Builtin(
                "eval",
                "source",
                "Runs Gleba code.",
                arguments -> env.parsePublic(Source.newBuilder("gleba", arguments.string(0), "<eval>")
                                .build())
                        .call());
    }

    private static String read(String file) {
        try (InputStream in = Objects.requireNonNull(PythonPackage.class.getResourceAsStream(file), file)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
