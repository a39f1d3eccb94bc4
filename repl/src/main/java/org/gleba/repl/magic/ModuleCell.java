package org.gleba.repl.magic;

import java.io.File;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.syntax.SourceText;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Values;
import org.gleba.repl.session.Outcome;
import org.gleba.repl.session.Session;
import org.gleba.repl.session.SessionException;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A cell of CUDA, OpenCL C or GLSL. It binds its module to the name it gives, or else each of its kernels. */
final class ModuleCell {
    private final String name;
    private final Cell cell;
    private final String folder;

    ModuleCell(String name, Cell cell, @Nullable File file) {
        this.name = name;
        this.cell = cell;
        folder = file == null ? "." : String.valueOf(file.getAbsoluteFile().getParent());
    }

    static boolean isName(String word) {
        return word.matches("[\\p{L}_][\\p{L}\\p{N}_]*");
    }

    Outcome run(Session session) {
        long start = System.nanoTime();
        try {
            Value module = session.call(context -> bind(session, compile(context)));
            return new Outcome(module, null, Duration.ofNanos(System.nanoTime() - start));
        } catch (SessionException failed) {
            return new Outcome(null, failed.failure(), Duration.ofNanos(System.nanoTime() - start));
        }
    }

    private Value bind(Session session, Value module) {
        List<String> arguments = cell.arguments();
        if (!arguments.isEmpty()) {
            session.define(arguments.getFirst(), module);
            return module;
        }
        for (String kernel : module.getMember("kernels").as(String[].class)) {
            if (isName(kernel)) {
                session.define(kernel, module.invokeMember("kernel", kernel));
            }
        }
        return module;
    }

    private Value compile(Context context) {
        context.enter();
        try {
            Value builtins = context.asValue(GlebaContext.current().builtins());
            Runnable leave = makeCurrent(context, owner(builtins));
            try {
                return makeModule(builtins);
            } finally {
                leave.run();
            }
        } finally {
            context.leave();
        }
    }

    /** No {@code with} can stand around a cell, so one that the current device cannot run picks a device itself. */
    private Value owner(Value builtins) {
        String current = builtins.invokeMember("device").getMember("kind").asString();
        String kind = cell.magic().equals("glsl") ? "gl" : cell.magic();
        return current.equals(kind) ? builtins.invokeMember("context") : builtins.invokeMember("device", kind);
    }

    /** A call is what unwraps a polyglot value. */
    private static Runnable makeCurrent(Context context, Value owner) {
        List<Runnable> leave = new ArrayList<>();
        Builtin enter = new Builtin("with", "owner", "", arguments -> leave.add(Values.enter(arguments.get(0))));
        context.asValue(enter).executeVoid(owner);
        return leave.getFirst();
    }

    private Value makeModule(Value builtins) {
        GlebaContext gleba = GlebaContext.current();
        String code = cell.code();
        gleba.literals().note(code, new Span(new SourceText(name, cell.text(), name), 0, code.length()));
        try {
            Value module = builtins.invokeMember(
                    "module", Map.of("source", code, "lang", cell.magic(), "include", List.of(folder)));
            String warnings = module.getMember("log").asString();
            if (!warnings.isBlank()) {
                gleba.print(warnings.strip() + "\n");
            }
            return module;
        } finally {
            // The note lasts only as long as its text.
            Reference.reachabilityFence(code);
        }
    }
}
